package command

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/schema"
)

// Section is a heading of the top-level help, with its commands.
type Section struct {
	Name     string
	Commands []*schema.CommandSpec
}

// registry has every command, in the order of the top-level help.
var registry = []Section{
	{"Read", []*schema.CommandSpec{&infoSpec, &listSpec, &getSpec, &checkSpec, &statsSpec}},
	{"Edit", []*schema.CommandSpec{
		&replaceSpec, &setTextSpec, &setTypeSpec, &setSpeakerSpec, &setVoiceSpec, &setDeliverySpec,
		&setHeadingSpec, &setSettingSpec, &setLocationSpec, &setTimeSpec, &setTitleSpec, &setSourceSpec, &setNumberSpec,
	}},
	{"Structure", []*schema.CommandSpec{&insertSpec, &deleteSpec, &moveSpec, &splitSpec, &joinSpec}},
	{"Cast", []*schema.CommandSpec{&entityListSpec, &entityRenameSpec, &entityMergeSpec, &entityDeleteSpec, &entityLinkSpec, &entityUnlinkSpec}},
	{"Review", []*schema.CommandSpec{
		&reviewListSpec, &reviewAcceptSpec, &reviewRejectSpec, &reviewStartSpec,
		&commentListSpec, &commentAddSpec, &commentResolveSpec, &commentDeleteSpec,
	}},
	{"Drafts", []*schema.CommandSpec{&diffSpec, &mergeSpec}},
	{"Batch", []*schema.CommandSpec{&doSpec, &patchSpec}},
	{"History", []*schema.CommandSpec{&historyListSpec, &historyShowSpec, &historyUndoSpec, &historyWatchSpec, &historyClearSpec}},
	{"Files", []*schema.CommandSpec{&newSpec, &exportSpec}},
	{"Agents", []*schema.CommandSpec{&capabilitiesSpec, &invokeSpec, &serveMCPSpec, &serveHTTPSpec, &skillSpec, &completionSpec}},
}

// ListSections returns the registry. The caller must not modify it.
func ListSections() []Section { return registry }

// ListCommands returns every command, in a new slice.
func ListCommands() []*schema.CommandSpec {
	var specs []*schema.CommandSpec
	for _, section := range registry {
		specs = append(specs, section.Commands...)
	}
	return specs
}

// ListGroupCommands returns the commands of group, such as "set".
func ListGroupCommands(group string) []*schema.CommandSpec {
	return slices.DeleteFunc(ListCommands(), func(spec *schema.CommandSpec) bool { return !isInGroup(spec, group) })
}

func isInGroup(spec *schema.CommandSpec, group string) bool {
	subcommand, found := strings.CutPrefix(spec.Name, group)
	return found && strings.HasPrefix(subcommand, " ")
}

// ListEditCommands returns the commands that can be statements of a transaction.
func ListEditCommands() []*schema.CommandSpec {
	return slices.DeleteFunc(ListCommands(), func(spec *schema.CommandSpec) bool { return !isEdit(spec) })
}

func isEdit(spec *schema.CommandSpec) bool {
	_, ok := spec.Input.Struct.(EditCommand)
	return ok
}

// FindCommand returns the command with name, or nil.
func FindCommand(name string) *schema.CommandSpec {
	return findCommandFunc(func(spec *schema.CommandSpec) bool { return spec.Name == name })
}

// findCommandFunc returns the first command that satisfies isMatch, or nil.
func findCommandFunc(isMatch func(*schema.CommandSpec) bool) *schema.CommandSpec {
	for _, section := range registry {
		if index := slices.IndexFunc(section.Commands, isMatch); index >= 0 {
			return section.Commands[index]
		}
	}
	return nil
}

// GetSchemas returns the schemas of a call of the command name. For an unknown
// name, that is only the schema of the global inputs.
func GetSchemas(name string) schema.InputSchemas {
	switch spec := FindCommand(name); {
	case spec == nil:
		return schema.InputSchemas{&GlobalSchema}
	case isEdit(spec):
		return schema.InputSchemas{spec.Input, &GlobalSchema, &singleMatchSchema}
	default:
		return schema.InputSchemas{spec.Input, &GlobalSchema}
	}
}
