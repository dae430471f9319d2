#pragma once

#include <string>
#include <string_view>

#include "tiecast/table/table_reader.hpp"

namespace tiecast {

/// The titles of a year, and then of a date, in the languages of the databases.
inline constexpr std::string_view kYearKeys =
    "year publicationyear pubyear yearpublished publishedyear yearofpublication publyear py yr "
    "jahr erscheinungsjahr publikationsjahr ano anodepublicacion anodepublicacao annee "
    "anneedepublication anno jaar rok yıl tahun год годпубликации годиздания 年 年份 年度 发表年份 "
    "出版年 発行年 연도 발행년 발행년도 발행연도 year年 date publicationdate pubdate published "
    "datepublished publisheddate dateofpublication publishtime coverdate issued dateissued "
    "dcdateissued datum fecha fechadepublicacion datadepublicacao datedepublication дата 发表时间 "
    "发表日期 pubtime发表时间";

/// As the title of the years' column, it says that a table has none.
inline constexpr std::string_view kNoYearColumn = "none";

/// The column that the user named, if they named one, or else the first of the `usual` keys.
std::size_t choose_column(const Header& header, const std::string& named, std::string_view usual);

/// As choose_column, but a named column that is absent is an InputError.
std::size_t require_named_column(const Origin& source, const Header& header,
                                 const std::string& named, std::string_view usual);

/// As require_named_column, where `usual` is the column that the titles suggest.
std::size_t require_year_column(const Origin& source, const Header& header,
                                const std::string& named, std::size_t usual);

/// "it has "a", "b" and "c""
std::string describe_columns(const Header& header);

/// 'years in "Year"', or "no years" for kNoColumn.
std::string describe_years(const Header& header, std::size_t column);

/// One more than the last of the columns that exist.
std::size_t columns_needed(std::initializer_list<std::size_t> columns);

}  // namespace tiecast
