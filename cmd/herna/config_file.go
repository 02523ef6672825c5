package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/pelletier/go-toml/v2"
)

// configFile is the flag that names a TOML file whose keys are flag names.
// The command line beats the environment, which beats the file.
type configFile string

// BeforeResolve makes the file's values available to the other flags.
func (configFile) BeforeResolve(parser *kong.Kong, ctx *kong.Context, trace *kong.Path) error {
	path := string(ctx.FlagValue(trace.Flag).(configFile))
	if path == "" {
		return nil
	}
	values, err := readConfig(path, serverFlagNames(parser))
	if err != nil {
		return fmt.Errorf("--config: %w", err)
	}
	ctx.AddResolver(kong.ResolverFunc(func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
		if len(flag.Envs) == 0 || os.Getenv(flag.Envs[0]) != "" {
			return nil, nil
		}
		return values[flag.Name], nil
	}))
	return nil
}

// serverFlagNames lists the flags of every command that a file may set, so
// that one file serves them all.
func serverFlagNames(parser *kong.Kong) map[string]bool {
	names := map[string]bool{}
	for _, node := range append(parser.Model.Leaves(false), parser.Model.Children...) {
		for _, flag := range node.Flags {
			names[flag.Name] = names[flag.Name] || len(flag.Envs) > 0
		}
	}
	return names
}

func readConfig(path string, known map[string]bool) (map[string]any, error) {
	text, err := readSetting(path)
	if err != nil {
		return nil, err
	}
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			// Text copied from a web page has no-break spaces, which the parser names wrongly.
			if lines := strings.Split(text, "\n"); line <= len(lines) && strings.Contains(lines[line-1], "\u00a0") {
				return nil, fmt.Errorf("%s, line %d: %w (it has a no-break space; type an ordinary one)", path, line, err)
			}
			return nil, fmt.Errorf("%s, line %d: %w (write key = \"value\")", path, line, err)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	values := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(file)) {
		name := strings.ReplaceAll(key, "_", "-")
		if !known[name] || name == "config" {
			return nil, fmt.Errorf("%s: unknown key %q (keys are the names of herna serve's flags)", path, key)
		}
		// As text, a value meets the same checks as on the command line: 120 is no duration.
		switch value := file[key].(type) {
		case []any:
			values[name] = value
		default:
			values[name] = fmt.Sprint(value)
		}
	}
	return values, nil
}

// secret gives the value of a flag, or the content of its -file twin.
func secret(flag, value, path string) (string, error) {
	if path == "" {
		return value, nil
	}
	if value != "" {
		return "", fmt.Errorf("--%s and --%s-file are both set; keep one", flag, flag)
	}
	text, err := readSetting(path)
	if err != nil {
		return "", fmt.Errorf("--%s-file: %w", flag, err)
	}
	if strings.TrimSpace(text) == "" {
		return "", fmt.Errorf("--%s-file: %s is empty; write the value into it", flag, path)
	}
	return strings.Trim(text, "\n"), nil
}
