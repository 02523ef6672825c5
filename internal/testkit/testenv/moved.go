package testenv

import "github.com/herna-hall/herna/internal/scratch"

// The names by which the tests of store, web and referee still know package scratch.
type (
	DatabaseKind   = scratch.DatabaseKind   //nolint:revive // documented there
	DatabaseServer = scratch.DatabaseServer //nolint:revive // documented there
	HernaOptions   = scratch.HernaOptions   //nolint:revive // documented there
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
