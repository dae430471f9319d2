#include "tiecast/formats/bibliography/author_columns.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kAuthorWords =
    "author authors autor autores autoren auteur auteurs autore autori au автор авторы 作者 著者 "
    "저자";
constexpr std::string_view kCoauthorPrefixes =
    "co ko mit со 共 合 공 공동 other further additional middle remaining contributing secondary";
constexpr std::string_view kOrdinals =
    "second third fourth fifth sixth seventh eighth ninth tenth zweit 第二 第三 第四 第五";

// Longer words come first, since "nom" also ends "prenom".
constexpr std::string_view kGivenKeys =
    "firstnames firstname givennames givenname forename fname vorname prenom given first initials "
    "nombres nombre имя 名";
constexpr std::string_view kMiddleKeys = "middlename middleinitial mname";
constexpr std::string_view kSurnameKeys =
    "lastnames lastname surnames surname familyname lname nachname apellidos apellido sobrenome "
    "cognome family last nom фамилия 姓";

/// Takes the first of `words` with which `key` ends off it.
bool take_ending(std::string_view& key, std::string_view words) {
  for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
    if (!key.ends_with(word)) continue;
    key.remove_suffix(word.size());
    return true;
  }
  return false;
}

/// What a title says of its column. "Last name 2" and "Author 2 first name" share a place.
struct AuthorTitle {
  enum Part { whole, surname, given, middle };

  AuthorColumn::Role role = AuthorColumn::byline;
  Part part = whole;
  std::string place;
};

std::optional<AuthorTitle> parse_author_title(std::string_view key) {
  AuthorTitle title;
  const auto take_number = [&] {
    const std::size_t end = key.find_last_not_of("0123456789") + 1;
    title.place += key.substr(end);
    key = key.substr(0, end);
  };
  take_number();
  if (take_ending(key, kMiddleKeys)) {
    title.part = AuthorTitle::middle;
  } else if (take_ending(key, kGivenKeys)) {
    title.part = AuthorTitle::given;
  } else if (take_ending(key, kSurnameKeys)) {
    title.part = AuthorTitle::surname;
  } else {
    take_ending(key, "fullname names name");
  }
  take_number();
  if (!take_ending(key, kAuthorWords) && (title.part == AuthorTitle::whole || !key.empty()))
    return std::nullopt;
  // As in "2nd author".
  if (!key.empty() && is_digit(key.front())) {
    take_ending(key, "st nd rd th");
    take_number();
  }
  if (is_one_of(key, "first lead main primary erst primer primeiro premier 第一 筆頭 제1 주")) {
    title.place = "first";
    return title;
  }
  const bool singled_out = is_one_of(key, "last senior corresponding letzt ultimo dernier 通讯");
  if (!key.empty() && !singled_out && !is_one_of(key, kCoauthorPrefixes) &&
      !is_one_of(key, kOrdinals))
    return std::nullopt;
  if (!title.place.empty() || is_one_of(key, kOrdinals)) {
    title.role = AuthorColumn::numbered;
  } else if (!key.empty()) {
    title.role = singled_out ? AuthorColumn::singled_out : AuthorColumn::others;
  }
  title.place += key;
  return title;
}

/// One entry for each place in the byline that the titles name. That of `main` comes first.
std::vector<AuthorColumn> titled_columns(const Header& header, std::size_t main) {
  std::vector<AuthorColumn> columns = {{main}};
  std::map<std::string, std::size_t> by_place = {{"", 0}};
  std::vector<bool> has_full_name(1);
  for (std::size_t c = 0; c < header.keys.size(); ++c) {
    if (c == main) continue;
    if (main != kNoColumn && header.keys[c] == header.keys[main]) {
      columns.push_back({c, AuthorColumn::numbered});
      continue;
    }
    const std::optional<AuthorTitle> title = parse_author_title(header.keys[c]);
    if (!title) continue;
    const auto [entry, fresh] = by_place.emplace(title->place, columns.size());
    if (fresh) columns.push_back({kNoColumn, title->role});
    AuthorColumn& column = columns[entry->second];
    has_full_name.resize(columns.size());
    if (title->part == AuthorTitle::given || title->part == AuthorTitle::middle) {
      std::size_t& part = title->part == AuthorTitle::given ? column.given : column.middle;
      if (part == kNoColumn || header.keys[part].ends_with("initials")) part = c;
    } else if (column.names == kNoColumn) {
      column.names = c;
    } else if (header.keys[c] == header.keys[column.names]) {
      columns.push_back({c, title->role});
    } else {
      // Beside a column of surnames, the other has whole names.
      has_full_name[entry->second] = true;
      if (title->part == AuthorTitle::whole && column.names != main) column.names = c;
    }
  }
  for (std::size_t i = 0; i < has_full_name.size(); ++i) {
    if (has_full_name[i]) columns[i].given = kNoColumn;
  }
  std::erase_if(columns, [](const AuthorColumn& column) { return column.names == kNoColumn; });
  return columns;
}

std::vector<AuthorColumn> named_columns(const Header& header, const std::string& named) {
  if (const std::size_t column = header.find(column_key(named)); column != kNoColumn) {
    std::vector<AuthorColumn> columns = {{column}};
    for (std::size_t c = column + 1; c < header.keys.size(); ++c) {
      if (header.keys[c] == header.keys[column]) columns.push_back({c, AuthorColumn::numbered});
    }
    return columns;
  }
  std::vector<AuthorColumn> columns;
  for (const std::string_view title : split(named, ",")) {
    columns.push_back({header.find(column_key(title)),
                       columns.empty() ? AuthorColumn::byline : AuthorColumn::others});
    if (columns.back().names == kNoColumn) return {};
  }
  return columns;
}

std::vector<AuthorColumn> own_columns(const Header& header, const Dialect& dialect) {
  std::size_t main = header.find(dialect.authors);
  // A table of authorships may call its authors' column "name".
  if (main == kNoColumn && header.find("paper paperid") != kNoColumn)
    main = header.find("name fullname person researcher");
  std::vector<AuthorColumn> columns = titled_columns(header, main);
  const auto count = [&](AuthorColumn::Role role) {
    return std::ranges::count(columns, role, &AuthorColumn::role);
  };
  const bool complete = main != kNoColumn && is_plural_author_key(header.keys[main]);
  // Beside a column of all authors, "First author" and "Author 1" only repeat them.
  std::erase_if(columns, [&](const AuthorColumn& column) {
    return complete && column.role != AuthorColumn::others &&
           header.keys[column.names] != header.keys[main];
  });
  for (AuthorColumn& column : columns) {
    if (main != kNoColumn && column.names != main && column.role == AuthorColumn::byline)
      column.role = AuthorColumn::singled_out;
  }
  if (main == kNoColumn && !dialect.names_papers(header)) {
    // Two numbered authors are the ends of a link, and a surname alone may be a node's.
    const bool link = columns.size() == 2 && count(AuthorColumn::numbered) == 2;
    if (link || (columns.size() == 1 && !contains(header.keys[columns[0].names], "author")))
      return {};
  }
  if (count(AuthorColumn::singled_out) == std::ssize(columns)) return {};
  std::ranges::stable_sort(columns, {}, &AuthorColumn::role);
  return columns;
}

}  // namespace

bool is_plural_author_key(std::string_view key) {
  return key.ends_with('s') || is_one_of(key, "authorlist byline autoren autori autorzy авторы");
}

std::vector<AuthorColumn> author_columns(const Header& header, const Dialect& dialect,
                                         const ColumnNames& names) {
  if (!names.authors.empty()) return named_columns(header, names.authors);
  if (dialect.style != NameStyle::own) return {{header.find(dialect.authors)}};
  std::vector<AuthorColumn> columns = own_columns(header, dialect);
  // A table of authorships may have ids alone.
  const std::size_t ids = choose_column(header, names.author_ids, dialect.ids);
  if (columns.empty() && ids != kNoColumn) columns.push_back({ids});
  return columns;
}

}  // namespace tiecast
