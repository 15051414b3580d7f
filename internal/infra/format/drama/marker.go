package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// isMarker reports whether text is a flashback, paywall, end or similar marker, which is a line by itself.
func isMarker(text string) bool {
	if len(text) > 48 {
		return false
	}
	if textutil.IsLatin(textutil.GetFirstRune(text)) {
		return heading.IsEndMarker(text)
	}
	stem := strings.TrimRight(strings.Trim(text, "—-/。：①②③④⑤"), "0123456789")
	for _, suffix := range [...]string{"，回到现实", "结束", "开始", "完", "画面", "片段"} {
		stem = strings.TrimSuffix(stem, suffix)
	}
	stem = strings.TrimRight(stem, "0123456789")
	for _, prefix := range [...]string{"画面", "记忆", "插入", "进入"} {
		stem = strings.TrimPrefix(stem, prefix)
	}
	switch stem {
	case "闪回", "閃回", "幕落", "幕启", "启幕", "落幕", "闪出", "闪入", "回忆", "梦境", "想象", "蒙太奇", "空镜", "特写", "快闪", "定格", "黑屏", "黑幕", "钩子", "回到现实", "片头", "片尾":
		return true
	}
	return isPaywallMarker(stem) || heading.IsEndMarker(text)
}

// isPaywallMarker reports whether text has the form of 一卡, 卡二, 20集 2卡, 备用付费卡点 or 付费点.
func isPaywallMarker(text string) bool {
	const maxLength = 27
	if !strings.Contains(text, "卡") {
		return strings.Trim(text, "第"+numeralCharacters) == "付费点"
	}
	return strings.Trim(text, "第集、 备选预设付费"+numeralCharacters) == "卡" && text != "卡" ||
		len(text) <= maxLength && strings.HasSuffix(strings.TrimRight(text, numeralCharacters), "卡点")
}

// isLabeledTransition reports whether text is a transition's label, alone or with a target, or after a short phrase:
// 切至：码头, 转场 码头, 画面一黑，转场.
func isLabeledTransition(text string) bool {
	end := strings.IndexAny(text+" ", " ：:，")
	return hasHanAt(text, 0) && (classifyLabel(text[:end]) == transitionLabel && (len(text) <= maxTagLength || !hasTextAt(text, end, "，")) ||
		len(text) <= maxTagLength && strings.HasSuffix(text, "，转场"))
}

// isTransition reports whether text is a transition without a label: 淡出, CUT TO:, FADE OUT.
func isTransition(text string) bool {
	if len(text) > 40 {
		return false
	}
	switch strings.TrimRight(text, ".。:：") {
	case "淡入", "淡出", "渐隐", "渐显", "叠化", "转场", "切", "切镜", "切镜头", "切至", "切黑", "切出", "切入", "渐黑", "画面渐黑", "黑场", "化入", "化出", "轉場",
		"FADE IN", "FADE OUT", "FADE TO BLACK", "CUT TO BLACK", "BLACKOUT", "CURTAIN":
		return true
	}
	return strings.HasSuffix(text, " TO:") && !strings.ContainsFunc(text, isLowercase)
}
