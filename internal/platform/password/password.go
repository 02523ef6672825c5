// Package password hashes and checks passwords with argon2id, a few at a time,
// so that a crowd of logins can take neither the memory nor every core.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/herna-hall/herna/internal/platform/fair"
)

// The length of a password, in characters.
const (
	Shortest = 8
	Longest  = 256
)

// ErrBusy says that too many are already waiting for a hash.
var ErrBusy = fair.ErrBusy

const (
	longestQueue = 256
	keyBytes     = 32
	costFormat   = "m=%d,t=%d,p=%d"
)

type cost struct {
	kibibytes, passes uint32
	lanes             uint8
}

// current is OWASP's recommended minimum. A hash carries its own cost, so this can rise.
var current = cost{kibibytes: 19 << 10, passes: 2, lanes: 1}

var encoding = base64.RawStdEncoding

// Hasher bounds how many hashes are computed, and awaited, at once, and shares
// them among the askers that fair.For has named.
type Hasher struct{ queue *fair.Queue }

// NewHasher returns a hasher that leaves half the cores to the games.
func NewHasher() *Hasher {
	return &Hasher{fair.NewQueue(fair.Limits{Places: min(max(runtime.GOMAXPROCS(0)/2, 1), 4), Waiting: longestQueue})}
}

// Hash returns a password's hash in the PHC string format.
func (h *Hasher) Hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // documented never to fail
	key, err := h.derive(ctx, password, salt, current)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version,
		current.kibibytes, current.passes, current.lanes, encoding.EncodeToString(salt), encoding.EncodeToString(key)), nil
}

// Matches tells whether hash is the password's. No password matches an empty or
// damaged hash.
func (h *Hasher) Matches(ctx context.Context, password, hash string) (bool, error) {
	salt, want, c, ok := parse(hash)
	if !ok {
		return false, nil
	}
	key, err := h.derive(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare(key, want) == 1, err
}

func parse(hash string) (salt, key []byte, c cost, ok bool) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 || parts[1] != "argon2id" {
		return nil, nil, c, false
	}
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.kibibytes, &c.passes, &c.lanes)
	salt, saltErr := encoding.DecodeString(parts[4])
	key, keyErr := encoding.DecodeString(parts[5])
	sane := c.passes > 0 && c.passes <= 16 && c.lanes > 0 && c.kibibytes <= 256<<10
	return salt, key, c, sane && errors.Join(costErr, saltErr, keyErr) == nil
}

func (h *Hasher) derive(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	leave, err := h.queue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	// Keyboards differ in how they compose letters such as "ř".
	return argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, c.passes, c.kibibytes, c.lanes, keyBytes), nil
}
