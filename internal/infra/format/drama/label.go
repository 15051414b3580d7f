package drama

import (
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/textutil"
)

// labelKind is the meaning of a keyword before a colon.
type labelKind uint8

const (
	noLabel labelKind = iota
	castLabel
	propsLabel
	detailLabel
	// captionLabel introduces text that the audience reads, a sound or a marker.
	captionLabel
	// actionLabel introduces a description of what is seen: 画面, 特写.
	actionLabel
	transitionLabel
	noteLabel
	// creditLabel may also be a character's name: 导演.
	creditLabel
	// sceneText is the kind of the [rowItem] that holds a scene's heading text, which has no label.
	sceneText
)

// maxLabelLength is in bytes.
const maxLabelLength = 24

// isHeadingRow reports whether a paragraph with this label belongs to the scene heading above it.
func (k labelKind) isHeadingRow() bool { return k >= castLabel && k <= detailLabel }

func classifyLabel(word string) labelKind {
	if word == "" || len(word) > maxLabelLength {
		return noLabel
	}
	if word[0] < utf8.RuneSelf && !textutil.IsDigit(rune(word[0])) {
		return classifyEnglishLabel(word)
	}
	switch removePadding(word) {
	case "人物", "出场人物", "主要人物", "登场人物", "场景人物", "本场人物", "次要人物", "其他人物", "人", "⼈物", "角色", "出场角色",
		"主要角色", "登场角色", "出场", "出場人物", "演员", "群演", "出镜人物", "出镜角色", "在场人物", "出场人员":
		return castLabel
	case "道具", "关键道具", "主要道具", "重要道具":
		return propsLabel
	case "地点", "地點", "场景", "場景", "场地", "景", "地", "时间", "時間", "时", "時", "日夜", "日/夜", "夜/日", "内外", "内/外", "外/内", "内外景", "物",
		"服装", "化妆", "造型", "天气", "氛围", "时长", "布景", "气氛", "环境", "灯光", "光线", "色调", "时段", "季节", "妆造", "服化道",
		"场景氛围", "环境氛围", "场景气氛":
		return detailLabel
	case "音效", "音乐", "配乐", "背景音乐", "音", "闪回", "花字", "标题", "片名", "黑屏", "卡点", "付费点", "付费卡点", "人名条", "环境音", "字卡", "字条",
		"声音提示", "音乐起", "背景音", "声效", "拟音", "特效音", "人物卡", "好感度", "效果", "产地", "字幕", "声音", "音樂", "配樂", "启幕", "幕启", "閃回":
		return captionLabel
	case "插入", "空镜", "全景", "远景", "中景", "近景", "蒙太奇", "定格", "俯拍", "走马灯", "布局", "快闪", "闪镜", "幻想", "想象", "舞台提示", "舞台指示":
		return actionLabel
	case "转场", "切至", "切到", "切回", "切镜", "切镜头", "切换镜头", "镜头切换", "快切", "转景", "切", "叠化", "叠化至", "淡入", "淡出", "轉場":
		return transitionLabel
	case "答案", "答え", "备注", "備註", "注", "注释", "说明", "外貌", "性格", "年龄", "性别", "身份", "背景", "人设", "类型", "题材", "集数", "剧名", "剧本名", "标签",
		"主题", "看点", "爽点", "情绪", "节奏", "场次", "景别", "运镜", "字数", "版本", "日期", "金句", "改编", "原著", "本集", "下集", "下一集",
		"情节", "剧情", "冲突", "反转", "结尾", "开场", "高潮", "伏笔", "职业", "特点", "特征", "关系", "目标", "动机", "风格", "姓名", "口头禅",
		"机位", "镜号", "台词", "对白", "表情", "基本信息", "人物关系", "核心冲突", "核心事件", "主要事件", "核心情绪", "关键词", "人物目标", "场景目标",
		"剧情目标", "附", "附注", "信息", "线索", "视点", "连续性":
		return noteLabel
	case "导演", "编剧", "作者", "制片", "制片人", "监制", "出品":
		return creditLabel
	}
	return classifyCompoundLabel(word)
}

// classifyCompoundLabel classifies a label that is built on a known two-character stem: 片尾字幕, 本集钩子.
func classifyCompoundLabel(word string) labelKind {
	if len(word) < 6 {
		return noLabel
	}
	first, last := word[:6], word[len(word)-6:]
	if isCaptionStem(first) || isCaptionStem(last) || last != "弹幕" && isOnScreenTextLabel(word) {
		return captionLabel
	}
	if isActionStem(first) || isActionStem(last) {
		return actionLabel
	}
	switch last {
	case "钩子", "梗概", "简介", "大纲", "卖点", "备注", "说明", "预告", "悬念", "设定", "描述", "小传", "介绍", "列表", "概述", "概要", "曲线", "亮点", "基调",
		"简纲", "集纲", "细纲", "概括", "链接", "节奏", "开场", "爽点", "伏笔", "条件", "理由", "诉求", "来源", "核心", "预测", "口径", "要点", "勘误", "设计",
		"介紹", "說明", "時長", "时长", "故事", "尾钩", "走向":
		return noteLabel
	case "名称", "难度", "价值", "面积", "目标", "结果", "惩罚", "奖励", "页面", "等级", "进度", "余额", "属性", "技能", "状态", "屏幕", "数值", "时间", "作物", "物品", "积分",
		"资产", "资金", "数量", "人数", "铃声", "门声", "钟声", "步声", "枪声", "掌声", "雷声":
		return captionLabel // an entry of an on-screen panel, or a sound
	}
	if len(word) > 6 && strings.HasSuffix(word, "类") && last != "人类" || hasTextAt(word, 0, "第") && textutil.HasAnySuffix(word, "式", "招", "步", "条", "项") {
		return captionLabel // a category or an item in such a panel
	}
	if first == "本集" || first == "本场" || first == "下集" || first == "分镜" || isSourceReference(word) {
		return noteLabel
	}
	numberedKind := noLabel
	switch first {
	case "卡点", "情报", "闪回", "奖励":
		numberedKind = captionLabel
	case "片段", "场景", "快闪", "照片":
		numberedKind = actionLabel
	}
	if numberedKind != noLabel && isNumeral(strings.TrimSuffix(word[6:], "开始")) {
		return numberedKind
	}
	return noLabel
}

const numeralCharacters = "零一二三四五六七八九十百0123456789"

func isNumeral(text string) bool { return text != "" && strings.Trim(text, numeralCharacters) == "" }

// isSourceReference reports whether text only cites an episode, or a chapter of the adapted novel: 二十七集, 第一章,
// 根据原著第7章改编.
func isSourceReference(text string) bool {
	const maxLength = 72
	switch text[max(0, len(text)-3):] {
	case "章", "集", "编", "）":
	default:
		return false
	}
	return len(text) <= maxLength && strings.ContainsAny(text, numeralCharacters) && strings.ContainsAny(text, "章集") &&
		strings.Trim(text, numeralCharacters+"第章集卡改编小说根据原著、，,-—（） ") == ""
}

// isOnScreenTextLabel reports whether label introduces text that the audience reads: 字幕, 画面文字.
func isOnScreenTextLabel(label string) bool {
	switch label[max(0, len(label)-len("字幕")):] {
	case "字幕", "文字", "花字", "字卡", "屏显", "弹幕", "名条":
		return len(label) <= maxLabelLength
	}
	return false
}

func isCaptionStem(stem string) bool {
	return stem == "字幕" || stem == "片名" || stem == "音效" || stem == "任务"
}

func isActionStem(stem string) bool {
	switch stem {
	case "画面", "镜头", "特写", "特效", "动作", "描写", "畫面", "鏡頭", "特寫", "動作":
		return true
	}
	return false
}

func classifyEnglishLabel(word string) labelKind {
	var lowercase [maxLabelLength]byte
	for i := range len(word) {
		lowercase[i] = word[i]
		if textutil.IsLatin(rune(word[i])) {
			lowercase[i] |= 0x20
		}
	}
	switch string(lowercase[:len(word)]) {
	case "characters", "cast":
		return castLabel
	case "props":
		return propsLabel
	case "location", "place", "setting", "time", "int/ext", "costumes", "wardrobe", "weather":
		return detailLabel
	case "caption", "super", "subtitle", "title card", "chyron", "sfx", "fx", "bgm", "music", "sound", "insert", "on screen",
		"text on screen", "on screen text", "on-screen text":
		return captionLabel
	case "action", "camera", "shot", "visual", "vfx", "close up", "close-up":
		return actionLabel
	case "transition", "cut to", "fade in", "fade out", "fade to", "dissolve to", "smash cut to":
		return transitionLabel
	case "note", "notes", "title", "synopsis", "logline", "summary", "genre", "credit", "source", "date", "draft date", "contact",
		"copyright", "scene", "ps", "todo", "cliffhanger", "mood", "tone", "theme", "duration", "runtime", "description":
		return noteLabel
	case "author", "authors", "director", "writer", "hook":
		return creditLabel
	}
	if len(word) > 3 && word[3] >= utf8.RuneSelf && classifyEnglishLabel(word[:3]) == captionLabel {
		return captionLabel // BGM起
	}
	if strings.IndexByte(word, ' ') < 0 {
		return noLabel
	}
	switch words := string(lowercase[:len(word)]); {
	case strings.HasSuffix(words, " by"):
		return noteLabel
	case textutil.HasAnyPrefix(words, "on ", "angle on ", "close on ", "another angle"):
		return actionLabel
	}
	return noLabel
}
