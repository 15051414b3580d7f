package command

import (
	"strings"

	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/pattern"
)

var replaceSpec = schema.CommandSpec{
	Name:          "replace",
	Intent:        "change a word or pattern, in a line or everywhere",
	Keywords:      "find substitute sed typo fix spelling strip remove tag prefix sweep regex glossary bilingual 双语 word list table header footer footnote 页眉 页脚 脚注 大小写 词表 对照表 替换 改成 错字 错别字 去掉 清理 标签 批量",
	Preconditions: "An address or --in.",
	Effect:        schema.EffectDestructive,
	Output:        receiptOutput,
	Errors:        []diagnostic.Code{diagnostic.AmbiguousMatch},
	Examples: []string{
		"replace -f low-water.fountain 'ep_1/sc_1#1' --from lamp --to map",
		`replace -f low-water.fountain '*' --regex --from '^\[\w+\] ' --to ''`,
	},
	Input: &schema.InputSchema{Struct: (*replaceCommand)(nil)},
}

type replaceCommand struct {
	From          *string  `placeholder:"TEXT" help:"literal unless --regex"`
	To            *string  `placeholder:"TEXT" help:"new text; $$1 is a regex group"`
	ToFile        string   `fills:"to" placeholder:"PATH" help:"--to from a file, or -"`
	Table         string   `fills:"pairs" placeholder:"PATH" help:"pairs (TSV, CSV, XLSX, -) for every field"`
	TableEncoding string   `placeholder:"NAME" help:"e.g. gbk"`
	OnlyRows      []string `placeholder:"TEXT" help:"rows with this cell"`
	SkipRows      []string `placeholder:"TEXT" help:"omit such rows"`
	AllowEmpty    bool     `help:"empty cells delete"`
	WholeLines    bool     `help:"a row is one line, in order"`
	Bilingual     bool     `help:"and goes below it"`
	Pairs         *string  `json:"raw" hidden:"" help:"the table as [[from, to], ...]"`
	All           bool     `help:"allow several hits in a line"`
	Word          bool     `help:"whole words only"`
	// KeepCase is nil if the flag is absent. It then follows --ignore-case, unless --to has capitals of its own.
	KeepCase *bool `help:"match and keep any case"`
	SelectorFlags
	WriteFlags
}

func (c *replaceCommand) ignoresCase() bool { return c.IgnoreCase || c.KeepCase != nil && *c.KeepCase }

// keepsCase reports whether each replacement of --from takes the capitals of its match.
func (c *replaceCommand) keepsCase() bool {
	if c.KeepCase != nil {
		return *c.KeepCase
	}
	return c.IgnoreCase && !c.Regex && *c.To == strings.ToLower(*c.To) && !strings.EqualFold(*c.From, *c.To)
}

func (c *replaceCommand) BuildOperation() (op.Operation, error) {
	switch {
	case c.Pairs != nil:
		return c.buildTableOperation()
	case len(c.OnlyRows)+len(c.SkipRows) > 0 || c.WholeLines || c.Bilingual:
		return nil, diagnostic.New(diagnostic.Usage, "--only-rows, --skip-rows, --whole-lines and --bilingual apply only to --table")
	case c.From == nil:
		return nil, diagnostic.New(diagnostic.Usage, "--from is required: text to find; literal unless --regex").WithHint("or give pairs with --table")
	case c.To == nil:
		return nil, diagnostic.New(diagnostic.Usage, "--to is required: the replacement, which may be empty")
	}
	mode := pattern.Literal
	if c.Regex {
		mode = pattern.Regex
	}
	if c.Glob && c.Match == nil {
		return nil, diagnostic.New(diagnostic.Usage, "--glob applies to --match, and --from is literal or a regex").WithHint("use --regex, with .* for * and . for ?")
	}
	search, err := pattern.CompilePattern(*c.From, mode, c.ignoresCase())
	if err == nil && c.Word {
		search, err = search.RestrictToWords()
	}
	if err != nil {
		return nil, err
	}
	text, err := op.SanitizeText(*c.To)
	if err != nil {
		return nil, err
	}
	replacement, err := search.ParseTemplate(text)
	if err != nil {
		return nil, err
	}
	if c.keepsCase() {
		var ok bool
		if replacement, ok = replacement.WithCaseMatching(); !ok {
			return nil, diagnostic.New(diagnostic.Usage, "--keep-case cannot be combined with a group in --to")
		}
	}
	target, err := c.parseTarget()
	return op.Replace{Selector: target, From: search, To: replacement, All: c.All, KeepCase: c.keepsCase()}, err
}
