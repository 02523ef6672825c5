package readiness

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// NotReady is the reason that a running hall gives for its 503.
type NotReady string

func (n NotReady) Error() string { return string(n) }

// Ask asks the hall that listens at host:port. Any error but a NotReady means that no hall answered.
func Ask(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/readyz", http.NoBody)
	if err != nil {
		return err
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 200))
	switch said := strings.TrimSpace(string(body)); {
	case err != nil:
		return err
	case response.StatusCode == http.StatusOK && said == "ready":
		return nil
	case response.StatusCode == http.StatusServiceUnavailable:
		return NotReady(said)
	}
	return fmt.Errorf("it answers %s, and not as a hall does", response.Status)
}
