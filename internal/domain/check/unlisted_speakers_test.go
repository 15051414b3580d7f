package check

import (
	"strings"
	"testing"
)

// buildScene returns a Fountain scene with cast. A line of the form NAME: becomes a speech.
func buildScene(cast string, lines ...string) string {
	var text strings.Builder
	text.WriteString("INT. A - DAY\n\n[[cast: " + cast + "]]\n\n")
	for _, line := range lines {
		if name, isCue := strings.CutSuffix(line, ":"); isCue {
			line = "@" + name + "\n好。"
		}
		text.WriteString(line + "\n\n")
	}
	return text.String()
}

func TestUnlistedSpeakerSeverity(t *testing.T) {
	const errorRule, warningRule = "not-in-cast", "maybe-not-in-cast"
	withMinorParts := buildScene("阿禾、小满", "阿禾:", "小满:", "食客甲:", "食客乙:", "食客丙:")
	for _, test := range []struct{ name, text, expectedRule string }{
		{"flashback", buildScene("阿禾", "阿禾:", "【闪回】", "小满:"), warningRule},
		{"after a flashback", buildScene("阿禾", "【闪回】", "阿禾:", "【闪出】", "小满:"), errorRule},
		{"second cast list", buildScene("阿禾", "阿禾:", "人物：小满", "小满:"), warningRule},
		{"cutaway", buildScene("阿禾", "阿禾:", "【切小满画面】", "小满:"), warningRule},
		{"shot with a member", buildScene("阿禾", "【切镜】", "小满:", "阿禾:"), errorRule},
		{"call", buildScene("阿禾", "阿禾的手机亮了。", "阿禾:", "小满:"), warningRule},
		{"entrance after a call", buildScene("阿禾", "阿禾的手机亮了。", "小满推门。", "小满:"), errorRule},
		{"label", buildScene("阿禾", "阿禾:", "整体风格:"), warningRule},
		{"the only minor part", buildScene("阿禾", "阿禾:", "裁判:"), errorRule},
		{"one of several minor parts", withMinorParts + buildScene("阿禾", "阿禾:", "裁判:"), warningRule},
		{"role with three speeches", withMinorParts + buildScene("阿禾", "裁判:", "裁判:", "裁判:"), errorRule},
		{"personal name", withMinorParts + buildScene("阿禾", "阿禾:", "陈进:"), errorRule},
		{"description", withMinorParts + buildScene("阿禾、黑影", "阿禾:", "小满:"), warningRule},
		{"title", withMinorParts + buildScene("郭守城", "郭将军:", "郭守城:"), warningRule},
		{"peer group", withMinorParts + buildScene("阿禾、同学若干", "阿禾:", "小满:"), warningRule},
		{"open call", buildScene("阿禾", "阿禾拨通电话。", "阿禾:", "阿禾:", "阿禾:", "阿禾:", "小满在那头喊。", "小满:", "阿禾挂断。"), warningRule},
		{"crowd", withMinorParts + buildScene("阿禾、龙套若干", "阿禾:", "小满:"), errorRule},
	} {
		if actual := formatFixes(t, test.text); !strings.HasPrefix(actual, test.expectedRule+": entity link") || strings.Contains(actual, ";") {
			t.Errorf("%s: actual %q, expected %s", test.name, actual, test.expectedRule)
		}
	}
}

func TestUnlistedSpellingIsMergedOnlyIfUnambiguous(t *testing.T) {
	established := strings.Repeat(buildScene("顾长川", "顾长川:", "顾长川:")+buildScene("顾常川", "顾常川:"), 4)
	frequent := strings.Repeat(buildScene("林禾、林川", "林禾:", "林禾:", "林禾:", "林川:"), 6)
	for _, test := range []struct{ name, text, expected string }{
		{"two established spellings", established + buildScene("顾常川", "顾长川:"), "not-in-cast: entity merge character:顾常川 顾长川"},
		{"names that one list has", established + buildScene("顾常川、顾长川", "雨停了。") + buildScene("顾常川", "顾长川:"), "not-in-cast: entity link character:顾长川"},
		{"two similar members", frequent + buildScene("林禾、林川", "林和:"), "not-in-cast:; similar-names:"},
		{"answered by the similar member", frequent + buildScene("林禾", "林禾:", "林和:"), "not-in-cast: entity link character:林和"},
	} {
		if actual := formatFixes(t, test.text); actual != test.expected {
			t.Errorf("%s: actual %q, expected %q", test.name, actual, test.expected)
		}
	}
}
