package testenv

import "github.com/herna-hall/herna/internal/scratch"

// The names by which the tests of store, web and referee still know package scratch.
type (
	DatabaseKind   = scratch.DatabaseKind
	DatabaseServer = scratch.DatabaseServer
	HernaOptions   = scratch.HernaOptions
)

// As above.
const (
	MariaDB = scratch.MariaDB
	MySQL   = scratch.MySQL
)

// As above.
var (
	FreeAddr            = scratch.FreeAddr
	Program             = scratch.Program
	StartDatabaseServer = scratch.StartDatabaseServer
	WriteCertificate    = scratch.WriteCertificate
)
