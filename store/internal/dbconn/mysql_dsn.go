package dbconn

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
)

var errBadDSN = errors.New("--db is not understood; write user:password@tcp(host:3306)/name or mysql://user:password@host:3306/name")

var (
	// dsnParts splits off the parameters, in which the driver would take a path's slash for the database's.
	dsnParts = regexp.MustCompile(`(?s)^((?:.*@)?[^@/?(]*(?:\([^)]*\))?/[^/?]*)(?:\?(.*))?$`)
	// The driver sends a parameter that it does not know to the server, after logging in.
	variableName = regexp.MustCompile(`^[\w.@]+$`)
	aboutTLS     = regexp.MustCompile(`(?i)^(use|require|enabled?)?_?(ssl|tls)|certificate`)
)

// ParseDSN never repeats the DSN in an error, since it holds a password.
func ParseDSN(dsn string) (*mysql.Config, error) {
	var login *url.Userinfo
	if strings.HasPrefix(dsn, "mysql://") {
		u, err := url.Parse(dsn)
		if err != nil || u.Fragment != "" {
			return nil, errBadDSN
		}
		login = u.User
		address := net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "3306"))
		dsn = "tcp(" + address + ")/" + strings.TrimPrefix(u.EscapedPath(), "/") + "?" + u.RawQuery
	}
	parts := dsnParts.FindStringSubmatch(dsn)
	if parts == nil {
		return nil, errBadDSN
	}
	ssl, others, err := sortParameters(parts[2])
	if err != nil {
		return nil, err
	}
	config, err := mysql.ParseDSN(parts[1] + "?" + strings.Join(others, "&"))
	if err != nil {
		return nil, errBadDSN
	}
	if login != nil {
		config.User = login.Username()
		config.Passwd, _ = login.Password()
	}
	if config.DBName == "" {
		return nil, errors.New("--db names no database; add its name after the slash, as in user:password@tcp(host:3306)/herna")
	}
	if err := ssl.apply(config); err != nil {
		return nil, err
	}
	config.Timeout = cmp.Or(config.Timeout, 5*time.Second)
	config.ClientFoundRows = true   // count matched rows, as SQLite does
	config.InterpolateParams = true // one round trip for a statement, not three
	config.ParseTime, config.ColumnsWithAlias = false, false
	config.Logger = &mysql.NopLogger{} // its errors also reach the caller
	return config, config.Apply(mysql.Charset("utf8mb4", "utf8mb4_bin"), mysql.TinyInt1IsBool(false))
}

// sortParameters takes out MySQL's own parameters for TLS, and refuses those that would have no effect.
func sortParameters(query string) (ssl sslOptions, others []string, err error) {
	ours := map[string]*string{"ssl-mode": &ssl.mode, "ssl-ca": &ssl.ca, "ssl-cert": &ssl.cert, "ssl-key": &ssl.key}
	for parameter := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(parameter, "=")
		switch target := ours[name]; {
		case parameter == "":
		case value == "":
			return ssl, nil, errors.New("--db has a parameter without a value; write each as name=value")
		case target != nil:
			if *target, err = url.PathUnescape(value); err != nil {
				return ssl, nil, fmt.Errorf("--db: write %%25 for a %% in %s", name)
			}
		case name != "tls" && aboutTLS.MatchString(name):
			return ssl, nil, fmt.Errorf("--db: the parameter %q is unknown; TLS is set by ssl-mode, ssl-ca, ssl-cert and ssl-key", name)
		case name == "strict" || !variableName.MatchString(name): // the driver panics at the first
			return ssl, nil, fmt.Errorf("--db: the parameter %q is unknown; remove it", name)
		default:
			others = append(others, name+"="+strings.ReplaceAll(value, "/", "%2F"))
		}
	}
	return ssl, others, nil
}
