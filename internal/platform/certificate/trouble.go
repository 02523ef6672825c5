package certificate

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	"github.com/mholt/acmez/v3/acme"
)

var errClock = errors.New("by this machine's clock, a new certificate is already due for renewal; set the clock")

// trouble is a failure as an operator needs it.
type trouble struct {
	text   string        // the cause and the remedy
	rest   time.Duration // at least this long before the next try
	mended func(context.Context) bool
}

func (k *Keeper) explain(ctx context.Context, err error) trouble {
	authority := "the authority at " + k.config.Directory
	if _, ours := errors.AsType[diskError](err); ours {
		return trouble{text: err.Error(), rest: firstRetry}
	}
	if errors.Is(err, errClock) {
		// Each try costs one of the few certificates that a name gets in a week, so only a changed clock is worth one.
		return trouble{text: err.Error(), rest: lastRetry, mended: func(context.Context) bool { return !k.due() }}
	}
	if unverified, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return trouble{text: fmt.Sprintf("%s is not trusted: %v; check this machine's clock, or name its root certificate with --acme-ca", authority, unverified.Err), rest: firstRetry}
	}
	problem, answered := errors.AsType[acme.Problem](err)
	switch {
	case !answered || problem.Type == acme.ProblemTypeServerInternal || problem.Type == acme.ProblemTypeBadNonce:
		return trouble{text: fmt.Sprintf("%s fails or cannot be reached: %v; if this lasts, check --acme-directory and the way out of this machine", authority, err), rest: firstRetry}
	case problem.Type == acme.ProblemTypeRateLimited:
		return trouble{text: fmt.Sprintf("%s has been asked too often: %s", authority, problem.Detail), rest: lastRetry}
	case !failedValidation(problem):
		return trouble{text: fmt.Sprintf("%s refuses: %s", authority, problem.Detail), rest: firstRetryAfterRefusal}
	}
	place := Locate(ctx, k.config.Resolver, k.config.Domain)
	return trouble{
		text: fmt.Sprintf("%s. The authority says: %s", place.Advice(), problem.Detail), rest: firstRetryAfterRefusal,
		mended: func(ctx context.Context) bool { return Locate(ctx, k.config.Resolver, k.config.Domain).newSince(place) },
	}
}

func failedValidation(problem acme.Problem) bool {
	switch problem.Type {
	case acme.ProblemTypeDNS, acme.ProblemTypeConnection, acme.ProblemTypeUnauthorized, acme.ProblemTypeTLS, acme.ProblemTypeIncorrectResponse:
		return true
	}
	_, ofTheName := problem.Resource.(acme.Authorization)
	return ofTheName && problem.Type != acme.ProblemTypeCAA
}
