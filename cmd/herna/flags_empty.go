package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// AfterApply refuses a setting that leads to the database, if it is given but empty, as by an
// unset shell variable. The default would be another database.
func (f *databaseFlags) AfterApply(parsed *kong.Context) error {
	values := map[string]string{"config": string(f.Config), "data": f.Data, "db": f.DB + f.DBFile, "db-file": f.DB + f.DBFile}
	for _, flag := range parsed.Flags() {
		if value, leads := values[flag.Name]; !leads || strings.TrimSpace(value) != "" {
			continue
		}
		if slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool { return step.Flag == flag }) {
			return fmt.Errorf("--%s is empty: give it a value, or leave it out", flag.Name)
		}
		if _, set := os.LookupEnv(flag.Envs[0]); set {
			return fmt.Errorf("%s is empty: give it a value, or unset it", flag.Envs[0])
		}
	}
	return nil
}

// typed tells whether a flag is on the command line.
func typed(parsed *kong.Context, name string) bool {
	return slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool {
		return step.Flag != nil && step.Flag.Name == name && !step.Resolved
	})
}
