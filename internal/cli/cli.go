// Package cli is the command-line front end: it parses argv, runs the call and
// prints the response. The MCP and HTTP front ends are subpackages.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/render"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
)

// Process is the environment of one command line, except for the file system.
type Process struct {
	// Args excludes the program name.
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// IsTerminal is true if Stdout is a terminal.
	IsTerminal bool
	// SupportsColor is true if that terminal accepts escape sequences. TerminalWidth is its column count, or 0 if unknown.
	SupportsColor bool
	TerminalWidth int
	Getenv        func(name string) string
}

// Main runs the command in p.Args, and returns its exit code.
func Main(ctx context.Context, p Process) output.ExitCode {
	argv := p.Args
	if len(argv) > 0 && argv[0] == "help" {
		argv = append(slices.Clone(argv[1:]), "--help")
	}
	c, parseErr := command.ParseArgv(argv, p.Getenv("DOCTOOL_FILE") != "")
	if text := formatRequestedHelp(c, parseErr); text != "" {
		return p.printResponse(&command.Response{Call: c, Globals: command.GlobalFlags{JSON: c.IsEnabled("json")}, Result: output.Result{Text: text}})
	}
	return p.printResponse(command.RunCall(ctx, p.buildEnv(c), c, parseErr))
}

// buildEnv returns the environment of c. Its events go to p.Stdout in the format that c requests.
func (p Process) buildEnv(c call.Call) command.Env {
	formatEvent := render.FormatRecord
	if format, _ := c.GetValue("format"); c.IsEnabled("json") || format == "json" {
		formatEvent = func(event output.Record) string { return render.FormatJSONRecord(event) + "\n" }
	}
	return command.Env{
		Stdin:    p.Stdin,
		Defaults: command.GlobalFlags{File: p.Getenv("DOCTOOL_FILE"), Author: p.Getenv("DOCTOOL_AUTHOR")},
		Console:  console{p},
		EmitEvent: func(event output.Record) error {
			if event == nil {
				return nil
			}
			_, err := io.WriteString(p.Stdout, formatEvent(event))
			return err
		},
	}
}

// printResponse writes response to p.Stdout and p.Stderr, and returns its exit code.
func (p Process) printResponse(response *command.Response) output.ExitCode {
	style := render.Style{IsTerminal: p.IsTerminal, Width: p.TerminalWidth, UseColor: p.SupportsColor && p.Getenv("NO_COLOR") == "" && p.Getenv("TERM") != "dumb"}
	render.PrepareResponse(response, style)
	err := render.WriteResult(p.Stdout, response, style)
	switch {
	case errors.Is(err, syscall.EPIPE):
		return response.Exit // the reader closed the pipe, as head does
	case err != nil && response.IsWritten:
		fmt.Fprintf(p.Stderr, "the change was saved, but its receipt could not be printed: %v\n", err)
	case err != nil:
		response.Globals.JSON = false
		response.SetError(diagnostic.New(diagnostic.SaveFailed, "cannot print the result: %v", err))
	}
	if text := render.FormatStderr(response, detectShell(p.Getenv)); text != "" {
		fmt.Fprint(p.Stderr, text)
	}
	return response.Exit
}
