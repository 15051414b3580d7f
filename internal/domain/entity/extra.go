package entity

import (
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/textutil"
)

const (
	englishExtras wordSet = " all both everyone everybody crowd group chorus ensemble together others various voice voices " +
		"narrator announcer system computer radio tv vo os "
	chineseExtras wordSet = " 甲 乙 丙 丁 所有人 全体 全员 全场 大家 群众 群臣 他 她 网友 人群 百姓 路人 合 齐 齐声 其他人 其余人 二人 两人 三人 四人 几人 多人 有人 某人 " +
		"旁白 画外音 解说 广播 弹幕 电话 电视 新闻 短信 字幕 "
)

// IsExtra reports whether name is a speaker that a cast list may omit: a crowd, a narrator, a system voice or a
// numbered extra.
func IsExtra(name string) bool {
	if isNumberedRole(name) || strings.TrimFunc(name, unicode.IsDigit) == "" { // the second name of 侍卫1、2
		return true
	}
	if !textutil.HasHan(name) {
		return englishExtras.containsWord(name) || wordSet(" voice voices ").containsWord(getLastWord(name))
	}
	return chineseExtras.containsWord(name) || strings.Contains(name, "系统") || textutil.HasAnyPrefix(name, "众", "围观", "弹幕", "短信", "评论") ||
		textutil.HasAnySuffix(name, "们", "众", "众人", "群众", "若干", "声音", "旁白", "提示音", "机械音", "电子音", "齐声", "之声", "录音", "同学", "宾客",
			"提示", "播报", "信息", "消息", "手机", "讲机", "S机", "AI", "机器", "直播间", "大学", "群演", "龙套")
}

// isNumberedRole reports whether name is a role with a number, letter or ordinal: 食客甲, 保安2, GUARD #2, COP B,
// SECOND NURSE.
func isNumberedRole(name string) bool {
	stem, first, last := strings.TrimSuffix(name, "号"), getFirstWord(name), getLastWord(name)
	role := strings.TrimRightFunc(stem, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("甲乙丙戊", r) })
	switch {
	case len(role) < len(stem):
	case last != name && (len(last) == 1 || wordSet(" one two three four five ").containsWord(last)):
		role = strings.TrimSuffix(name, last)
	case wordSet(" first second third fourth another 1st 2nd 3rd ").containsWord(first):
		role = name[len(first):]
	default:
		return len(name) > 2*hanSize && strings.ContainsRune("一二三四丁", textutil.GetLastRune(name)) &&
			strings.ContainsRune("人员客生兵卫安者下鬟女民众工徒仆镖友臣子学混豪", textutil.GetLastRune(name[:len(name)-hanSize]))
	}
	return strings.Trim(role, " #-") != ""
}
