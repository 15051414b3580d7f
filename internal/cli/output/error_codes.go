package output

import "github.com/doctool/doctool/internal/domain/diagnostic"

// CodeInfo documents an error code.
type CodeInfo struct {
	Code     diagnostic.Code
	ExitCode ExitCode
	// Retryable is true if the same call may succeed later.
	Retryable bool
	Meaning   string
	Action    string
}

// AllCodes lists every code.
var AllCodes = []CodeInfo{
	{diagnostic.NoMatch, ExitNoMatch, false, "a statement matched nothing", "correct it or add --optional"},
	{diagnostic.Usage, ExitUsage, false, "the call is wrong", "run the corrected call"},
	{diagnostic.BadAddress, ExitUsage, false, "an address is malformed", "use an address that list printed"},
	{diagnostic.BadPattern, ExitUsage, false, "a regex or its replacement is malformed", "correct it or drop --regex"},
	{diagnostic.BadScript, ExitUsage, false, "a script or patch is malformed", "correct the lines named"},
	{diagnostic.NotFound, ExitUsage, false, "no such address, name or change", "pick from the valid range"},
	{diagnostic.AmbiguousAddress, ExitRefused, false, "several elements have that number or name", "pick a candidate"},
	{diagnostic.AmbiguousMatch, ExitRefused, false, "several matches in one line", "give longer text or --all"},
	{diagnostic.StaleAddress, ExitRefused, false, "the element changed or is gone", "use a fresh address"},
	{diagnostic.StaleCursor, ExitRefused, false, "the document changed between pages", "list from the start"},
	{diagnostic.PlanChanged, ExitRefused, false, "the changes differ from the preview", "preview again"},
	{diagnostic.Precondition, ExitRefused, false, "a precondition is not met", "run the suggested step"},
	{diagnostic.CannotRepresent, ExitRefused, false, "the format cannot represent the result", "reword it"},
	{diagnostic.Conflict, ExitRefused, false, "a later change conflicts", "undo that change first"},
	{diagnostic.Busy, ExitRefused, true, "another program is using the file", "try again"},
	{diagnostic.Limit, ExitRefused, false, "a limit is exceeded", "narrow the call"},
	{diagnostic.Forbidden, ExitRefused, false, "a path is outside the server's root", "use a path under it"},
	{diagnostic.ReadFailed, ExitIO, false, "a file could not be read", "check the path"},
	{diagnostic.BadEncoding, ExitIO, false, "a file is not in the expected encoding", "give --encoding"},
	{diagnostic.BadFormat, ExitIO, false, "a file is damaged or in another format", "give --input-format"},
	{diagnostic.SaveFailed, ExitIO, false, "a file could not be saved", "free space or fix permissions"},
	{diagnostic.Internal, ExitBug, false, "a bug in doctool", "report it"},
}

// GetCodeInfo returns the entry of [AllCodes] for code, or that of [diagnostic.Internal] if code is unknown.
func GetCodeInfo(code diagnostic.Code) CodeInfo {
	for _, info := range AllCodes {
		if info.Code == code {
			return info
		}
	}
	return GetCodeInfo(diagnostic.Internal)
}
