#include "tiecast/formats/east_asian_names.hpp"

#include <unicode/unistr.h>
#include <unicode/uscript.h>

namespace tiecast {
namespace {

// The commonest Chinese surnames, then the traditional forms of those that have one.
constexpr std::string_view kChineseSurnames =
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕"
    "丁任沈"
    "姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫"
    "孔向汤"
    "常温康施牛樊葛邢齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季"
    "裴霍涂"
    "苗盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤穆卓傅洪赖萧欧"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蔣葉蘇呂盧鍾譚陸賈韋鄒龍賀顧龔萬錢嚴湯莊賴蕭歐顏紀簡";

Fields split_at_each(std::string_view text, std::initializer_list<std::string_view> marks) {
  Fields parts = {text};
  for (const std::string_view mark : marks) {
    Fields finer;
    for (const std::string_view part : parts)
      std::ranges::copy(split(part, mark), std::back_inserter(finer));
    parts = std::move(finer);
  }
  std::erase(parts, "");
  return parts;
}

/// Korean surnames have one syllable, and Japanese ones mostly two characters. So "山田, 太郎" is
/// one name, and only the surnames show that "李明, 王伟" is two.
bool starts_with_surname(std::string_view name) {
  constexpr std::size_t kCharacterBytes = 3;
  UErrorCode status = U_ZERO_ERROR;
  const UChar32 first = icu::UnicodeString::fromUTF8(name).char32At(0);
  return uscript_getScript(first, &status) == USCRIPT_HANGUL ||
         (name.size() <= 4 * kCharacterBytes &&
          contains(kChineseSurnames, name.substr(0, kCharacterBytes)));
}

bool are_several_people(const Fields& parts) {
  const auto spaced = [](std::string_view part) {
    return contains(part, " ") || contains(part, "\u3000");
  };
  const auto whole = [&](std::string_view part) {
    // The last is the Chinese "and others".
    return is_whole_east_asian_name(part) || spaced(part) || part == "等";
  };
  const auto sure = [&](std::string_view part) {
    return spaced(part) || starts_with_surname(part);
  };
  const bool compound_surname =
      parts.size() == 2 && is_one_of(parts[0], "欧阳 歐陽 夏侯 남궁 황보 제갈 선우 독고 사공 서문");
  return parts.size() > 1 && !compound_surname && std::ranges::all_of(parts, whole) &&
         (parts.size() > 2 || std::ranges::all_of(parts, sure));
}

}  // namespace

std::string closed_up_name(std::string_view name) {
  if (!may_be_east_asian(name)) return {};
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(name);
  icu::UnicodeString letters;
  for (std::int32_t i = 0; i < wide.length(); i = wide.moveIndex32(i, 1)) {
    const UChar32 c = wide.char32At(i);
    if (c == ' ' || c == ',' || c == u'，' || c == u'\u3000' || c == u'\u00A0') continue;
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(c, &status);
    if (script != USCRIPT_HAN && script != USCRIPT_HANGUL && script != USCRIPT_HIRAGANA &&
        script != USCRIPT_KATAKANA && c != u'ー')
      return {};
    letters.append(c);
  }
  std::string closed;
  return letters.toUTF8String(closed);
}

bool is_whole_east_asian_name(std::string_view name) {
  constexpr std::size_t kLongestCharacter = 4;
  return closed_up_name(name).size() > kLongestCharacter;
}

Fields split_at_any_comma(std::string_view text) {
  return split_at_each(text, {",", "，"});
}

Fields split_east_asian_names(std::string_view text) {
  Fields names;
  for (const std::string_view item : split_at_each(text, {"；", "、", "｜", "／"})) {
    Fields parts = split_at_any_comma(item);
    if (parts.size() == 1 && !closed_up_name(item).empty()) {
      parts = split_at_each(item, {" ", "\u3000"});
      // "山田 太郎 鈴木 花子" is two people, so spaces part only names with known surnames.
      if (std::ranges::count_if(parts, starts_with_surname) <= std::ssize(parts) / 2) parts = {};
    }
    if (!are_several_people(parts)) parts = {item};
    names.insert(names.end(), parts.begin(), parts.end());
  }
  return names;
}

}  // namespace tiecast
