// Tables that speak of the authors of an input: attributes, corrections, pairs and lists.

#include "tiecast/input/author_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/formats/network/node_attributes.hpp"
#include "tiecast/formats/open_input.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kAuthorKeys = "id author name node label authors authorid source";

Header require_header(RowSource& source, std::string_view wanted,
                      FunctionRef<int(const Header&)> score) {
  const auto header = find_header(source, score);
  if (!header) source.fail_at(1, fmt::format("expected a table with {}.", wanted));
  return *header;
}

NodeId author_in_cell(const TableReader& table, std::string_view name, const AuthorIndex& authors) {
  try {
    return authors.require(name);
  } catch (const InputError& error) {
    table.fail(error.message());
  }
}

std::string label_key(std::string_view label) {
  return fold_label(label, NameStyle::natural).key;
}

bool says_yes(const TableReader& table, std::size_t column) {
  const std::string mark = ascii_lower(table[column]);
  if (is_one_of(mark, "yes y true 1 1.0")) return true;
  if (!is_one_of(mark, "no n false 0 0.0"))
    table.fail(fmt::format("under \"same\", write yes, no or nothing, and not {}.", excerpt(mark)));
  return false;
}

/// Values that differ only in letter case or Unicode form all take the most frequent of them.
Strings with_one_spelling(const Strings& values) {
  Interner folded;
  std::vector<Fields> spellings;
  std::vector<std::uint32_t> number(values.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    number[row] = folded.intern(fold_case(values[row]));
    spellings.resize(folded.size());
    spellings[number[row]].push_back(values[row]);
  }
  for (Fields& alike : spellings) alike = {most_frequent(alike)};
  Strings::Builder unified;
  for (const std::uint32_t value : number) unified.add(spellings[value].front());
  return std::move(unified).build();
}

}  // namespace

NodeRows read_node_rows(const InputOptions& options, const Context& context) {
  NodeRows rows;
  if (options.nodes.empty()) return rows;
  for_each_table(
      options.nodes, options.encoding, options.memory.get(), context, [&](RowSource& source) {
        const Header header =
            require_header(source, "a header and one row per author", [](const Header& h) {
              // "Author list" and "Source: a survey" may be titles above the header.
              if (h.separator == ' ')
                return h.find(kAuthorKeys) == 0 && !h.titles[0].ends_with(':') ? 2 : 0;
              return (h.find(kAuthorKeys) == kNoColumn ? 1 : 2) * (h.keys.size() > 1 ? 2 : 1);
            });
        rows = {.origin = source, .exact = options.exact_lookup};
        const auto names_authors = [&](std::size_t c) {
          return c == 0 || is_one_of(header.keys[c], kAuthorKeys);
        };
        std::vector<Strings::Builder> values(header.keys.size());
        std::vector<DecimalMarks> marks(values.size());
        for (TableReader table(source, header); table.next();) {
          table.require_columns(1);
          table.refuse_extra_columns();
          rows.positions.push_back(source.position());
          for (std::size_t c = 0; c < values.size(); ++c) {
            std::string value(table[c]);
            // Spreadsheets that separate by semicolons write decimal commas.
            std::ranges::replace(value, ',', '.');
            const bool number = header.separator == ';' && parse_number(value);
            if (number) marks[c].check(table[c], header.titles[c], source);
            const std::string_view text = names_authors(c) ? table[c] : attribute_value(table[c]);
            values[c].add(number && !text.empty() ? value : text);
          }
        }
        for (std::size_t c = 0; c < values.size(); ++c) {
          rows.columns.push_back({header.titles[c], std::move(values[c]).build()});
          Strings& column = rows.columns.back().values;
          names_authors(c) ? rows.keys.push_back(c) : void(column = with_one_spelling(column));
        }
      });
  return rows;
}

std::vector<std::uint32_t> match_node_rows(const NodeRows& rows, const Strings& names,
                                           const People& people,
                                           std::vector<std::string_view>& newcomers) {
  const AuthorIndex index(names, rows.exact, people);
  const Strings* key = nullptr;
  std::size_t most = 0;
  for (const std::size_t c : rows.keys) {
    const Strings& values = rows.columns[c].values;
    std::size_t known = 0;
    for (std::size_t row = 0; row < values.size(); ++row)
      known += index.find_all(values[row]).empty() ? 0 : 1;
    if (known > most) key = &values;
    most = std::max(most, known);
  }
  if (key == nullptr) {
    throw InputError(
        fmt::format("{} names none of the authors, such as {}. Put them in its first "
                    "column.",
                    rows.origin.name(), excerpt(names[0])));
  }
  const auto fail = [&](std::size_t row, std::string_view cause) {
    rows.origin.fail_at(rows.positions[row], fmt::format("{} {}", excerpt((*key)[row]), cause));
  };
  // A row that spells a name exactly owns it. Another spelling beside it is someone else.
  Interner spelled;
  for (std::size_t row = 0; row < key->size(); ++row) {
    if ((*key)[row].empty()) fail(row, "is no name: the row lacks its author.");
    if (spelled.intern((*key)[row]) != row) fail(row, "has a second row. Keep one.");
  }
  std::vector<std::uint32_t> row_of(names.size(), kNoNode);
  // The matching has parted these from a name that the user knows as one.
  const auto is_namesake = [&](NodeId u) {
    const std::string_view qualifier = split_name_and_id(names[u]).id;
    return !qualifier.empty() && !looks_like_id(qualifier) && people.ids.items(u).empty();
  };
  for (std::size_t row = 0; row < key->size(); ++row) {
    std::vector<NodeId> found = index.find_all((*key)[row]);
    std::erase_if(found, [&](NodeId u) {
      return names[u] != (*key)[row] && spelled.find(names[u]) != Interner::kAbsent;
    });
    if (found.size() > 1 && std::erase_if(found, is_namesake) > 0 && found.empty()) continue;
    if (found.size() > 1)
      fail(row, fmt::format("fits several authors, such as {}. Write it in full.",
                            excerpt(names[found[0]])));
    if (found.empty()) {
      row_of.push_back(row);
      newcomers.push_back((*key)[row]);
      continue;
    }
    if (std::exchange(row_of[found[0]], row) != kNoNode)
      fail(row, fmt::format("is a second row for {}. Keep one.", excerpt(names[found[0]])));
  }
  bool any_left = false;
  for (NodeId u = 0; u < names.size(); ++u)
    any_left = any_left || (row_of[u] == kNoNode && is_namesake(u));
  for (std::size_t row = 0; any_left && row < key->size(); ++row) {
    for (const NodeId u : index.find_namesakes((*key)[row])) {
      if (row_of[u] == kNoNode && is_namesake(u)) row_of[u] = row;
    }
  }
  return row_of;
}

Thesaurus Thesaurus::read(const InputOptions& options, const Context& context) {
  Thesaurus thesaurus;
  if (options.thesaurus.empty()) return thesaurus;
  auto& entries = thesaurus.replacements_;
  const auto read_entries = [&](RowSource& source) {
    const Header header =
        require_header(source, R"(the columns "label" and "replace by")", [](const Header& h) {
          return h.find("label") != kNoColumn && h.find("replaceby") != kNoColumn ? 1 : 0;
        });
    for (TableReader table(source, header); table.next();) {
      table.refuse_extra_columns();
      const std::string_view label = table[header.find("label")];
      const std::string_view replacement = table[header.find("replaceby")];
      const std::size_t same = header.find("same");
      if (same != kNoColumn && table[same].empty()) continue;
      const bool marked = same != kNoColumn && ascii_lower(table[same]) != "replace";
      const bool yes = marked && says_yes(table, same);
      thesaurus.rows.push_back({std::string(label), std::string(replacement),
                                !marked ? "replace"
                                : yes   ? "yes"
                                        : "no"});
      if (marked) {
        thesaurus.verdicts_.push_back({std::string(label), std::string(replacement), yes});
        continue;
      }
      const std::string_view qualifier = split_name_and_id(label).id;
      if (!qualifier.empty() && !looks_like_id(qualifier) && !replacement.empty())
        thesaurus.verdicts_.push_back({std::string(label), std::string(replacement), true, false});
      if (entries.try_emplace(label_key(label), replacement).first->second != replacement) {
        table.fail(fmt::format("{} already has another replacement. Keep one.", excerpt(label)));
      }
    }
  };
  for_each_table(options.thesaurus, options.encoding, options.memory.get(), context, read_entries);
  std::ranges::sort(thesaurus.verdicts_);
  for (const Verdict& verdict : thesaurus.verdicts_) {
    if (!verdict.same)
      thesaurus.parted_.insert(std::minmax({fold_text(verdict.label), fold_text(verdict.other)}));
    if (!verdict.same || !verdict.marked) continue;
    // Roots are joined, so that no chain runs in a circle.
    const std::string from = fold_text(thesaurus.joined(verdict.label).value_or(verdict.label));
    const std::string to(thesaurus.joined(verdict.other).value_or(verdict.other));
    if (from != fold_text(to)) thesaurus.joined_.emplace(from, to);
  }
  // A replacement may itself be corrected further down.
  const auto direct = entries;
  for (auto& [key, replacement] : entries) {
    for (int steps = 0; !replacement.empty(); ++steps) {
      const auto next = direct.find(label_key(replacement));
      if (next == direct.end() || next->second == replacement) break;
      if (steps == 100) {
        throw InputError(fmt::format("{}: the corrections of {} run in a circle.",
                                     options.thesaurus, excerpt(replacement)));
      }
      replacement = next->second;
    }
  }
  return thesaurus;
}

bool Thesaurus::parts(std::string_view one, std::string_view other) const {
  return !parted_.empty() && parted_.contains(std::minmax({fold_text(one), fold_text(other)}));
}

std::optional<std::string_view> Thesaurus::joined(std::string_view institution) const {
  std::optional<std::string_view> root;
  while (!joined_.empty()) {
    const auto next = joined_.find(fold_text(root.value_or(institution)));
    if (next == joined_.end()) break;
    root = next->second;
  }
  return root;
}

std::optional<std::string_view> Thesaurus::replacement(const std::string& key) const {
  const auto entry = replacements_.find(key);
  if (entry == replacements_.end()) return std::nullopt;
  return entry->second;
}

PairTable read_pairs(const std::string& path, const AuthorIndex& authors, bool with_scores,
                     const InputOptions& options, const Context& context) {
  PairTable result;
  for_each_table(path, options.encoding, options.memory.get(), context, [&](RowSource& source) {
    const Header header =
        require_header(source, R"(the columns "source" and "target")", [](const Header& h) {
          return h.find("source") != kNoColumn && h.find("target") != kNoColumn ? 1 : 0;
        });
    const std::size_t first = header.find("source");
    const std::size_t second = header.find("target");
    const std::size_t score =
        with_scores ? require_named_column(source, header, "score", {}) : kNoColumn;
    for (TableReader table(source, header); table.next();) {
      table.require_columns(columns_needed({first, second, score}));
      table.refuse_extra_columns();
      const Pair pair{author_in_cell(table, table[first], authors),
                      author_in_cell(table, table[second], authors)};
      if (pair.u == pair.v)
        table.fail(fmt::format("{} is paired with themselves.", excerpt(table[first])));
      result.pairs.push_back(pair);
      if (with_scores) result.scores.push_back(table.number(score, "score"));
    }
  });
  return result;
}

std::vector<NodeId> read_author_list(const std::string& path, const AuthorIndex& authors,
                                     const InputOptions& options, const Context& context) {
  std::vector<NodeId> list;
  for_each_table(path, options.encoding, options.memory.get(), context, [&](RowSource& source) {
    const auto header = find_header(source, [&](const Header& h) {
      if (h.certain) return 1;
      const bool titled = h.separator != ' ' && is_one_of(h.keys[0], kAuthorKeys);
      return titled && authors.find(h.titles[0]) == kNoNode ? 1 : 0;
    });
    for (TableReader table(source, header.value_or(Header{.separator = kNoSeparator}));
         table.next();) {
      // Without a header, "Adler, Ana" is one name, and "Ana Adler,Oslo" a name and a value.
      std::string_view name = table[0];
      for (const char separator : {'\t', ';', ','}) {
        if (header || !authors.find_all(name).empty()) break;
        const std::string_view first = name.substr(0, name.find(separator));
        if (!authors.find_all(first).empty()) name = first;
      }
      list.push_back(author_in_cell(table, name, authors));
    }
    if (list.empty() && !(header && header->certain)) source.fail("the file lists no authors.");
  });
  return list;
}

}  // namespace tiecast
