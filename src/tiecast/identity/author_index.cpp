#include "tiecast/identity/author_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

/// Every way to read a name whose source is no longer known.
std::vector<std::string> readings_of(std::string_view name) {
  std::vector<std::string> keys;
  const bool initials_last = looks_like_initials(name.substr(name.rfind(' ') + 1));
  for (const NameStyle style : {NameStyle::natural, NameStyle::surname_first}) {
    if (style == NameStyle::surname_first && !initials_last) break;
    FoldedName folded = fold_label(name, style);
    if (!folded.key.empty()) keys.push_back(std::move(folded.key));
    if (!folded.alternative.empty()) keys.push_back(std::move(folded.alternative));
  }
  return keys;
}

}  // namespace

struct AuthorIndex::Index {
  Strings names;
  People people;
  Interner exact;
  bool only_exact = false;

  // Most lookups are exact, so the loose index is built when it is first needed.
  mutable std::once_flag built;
  mutable Interner keys;
  /// A key's number, and an author who has it.
  mutable std::vector<Pair> holders;

  void build() const {
    for (NodeId u = 0; u < names.size(); ++u) {
      const auto add = [&](const std::string& key) { holders.push_back({keys.intern(key), u}); };
      const Spelling parts = split_name_and_id(names[u]);
      if (!parts.id.empty()) {
        // Networks and older models have their ids in the names.
        if (looks_like_id(parts.id)) add('=' + std::string(parts.id));
        add('=' + std::string(parts.name));
      }
      for (const std::string_view id : people.ids.items(u)) add('=' + std::string(id));
      for (const std::string& key : readings_of(parts.name)) {
        add(key);
        if (!parts.id.empty()) add('=' + key + '(' + fold_text(parts.id));
      }
      for (const std::string_view spelling : people.spellings.items(u)) {
        for (const std::string& key : readings_of(spelling)) add("=~" + key);
      }
    }
    std::ranges::sort(holders);
  }

  void add_holders(std::uint32_t key, std::vector<NodeId>& found) const {
    for (const Pair& holder : std::ranges::equal_range(holders, key, {}, &Pair::u)) {
      found.push_back(holder.v);
    }
  }

  /// The authors of the closest kind of match. `loosely` lets initials stand for names.
  std::vector<NodeId> matches(std::string_view name, bool loosely) const {
    if (const NodeId u = exact.find(name); u != Interner::kAbsent) return {u};
    if (only_exact) return {};
    name = trim(name);
    if (const NodeId u = exact.find(name); u != Interner::kAbsent) return {u};
    std::call_once(built, [this] { build(); });
    std::vector<NodeId> found;
    const bool address = name.starts_with("http");
    const Spelling typed = split_name_and_id(name);
    add_holders(keys.find('=' + std::string(address ? name.substr(name.rfind('/') + 1) : name)),
                found);
    if (found.empty() && !typed.id.empty())
      add_holders(keys.find('=' + std::string(typed.id)), found);
    for (const std::string& key :
         typed.id.empty() ? std::vector<std::string>() : readings_of(typed.name)) {
      if (found.empty()) add_holders(keys.find('=' + key + '(' + fold_text(typed.id)), found);
    }
    const auto readings = readings_of(name);
    // The names that are shown come before the other spellings.
    for (const std::string_view kind : {"", "=~"}) {
      for (const std::string& key : readings) {
        if (found.empty()) add_holders(keys.find(std::string(kind) + key), found);
      }
    }
    // Another spelling of a name that one namesake has to themselves means them too.
    const auto is_plain = [&](NodeId u) { return !names[u].ends_with(')'); };
    if (loosely && std::ranges::count_if(found, is_plain) == 1)
      std::erase_if(found, std::not_fn(is_plain));
    if (found.empty() && loosely) {
      for (std::uint32_t key = 0; key < keys.size(); ++key) {
        const auto fits = [&](const std::string& own) { return compatible_names(own, keys[key]); };
        if (std::ranges::any_of(readings, fits)) add_holders(key, found);
      }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  /// Compares folded names, so that "Ester Duflo" is close to "Duflo, Esther (7)".
  std::string suggestion(std::string_view name) const {
    std::call_once(built, [this] { build(); });
    Fields options;
    for (const Pair& holder : holders) {
      if (!keys[holder.u].starts_with('=')) options.push_back(keys[holder.u]);
    }
    options.erase(std::unique(options.begin(), options.end()), options.end());
    const std::string close = did_you_mean(fold_name(name, NameStyle::natural).key, options);
    std::vector<NodeId> found;
    const Fields parts = split(close, "\"");
    for (std::size_t i = 1; i < parts.size(); i += 2) add_holders(keys.find(parts[i]), found);
    return found.empty() ? "" : " Did you mean " + quoted_names(found) + '?';
  }

  std::string quoted_names(const std::vector<NodeId>& authors) const {
    constexpr std::size_t kShown = 8;
    std::vector<std::string> quoted;
    for (const NodeId u : authors) {
      std::string name = '"' + std::string(names[u]) + '"';
      if (quoted.size() == kShown) name = fmt::format("{} more", authors.size() - kShown);
      if (std::ranges::find(quoted, name) == quoted.end()) quoted.push_back(std::move(name));
      if (quoted.size() > kShown) break;
    }
    return listed(quoted, "or");
  }
};

AuthorIndex::AuthorIndex(Strings names, bool exact, People people) {
  auto index = std::make_shared<Index>();
  index->only_exact = exact;
  for (std::size_t u = 0; u < names.size(); ++u) index->exact.intern(names[u]);
  index->names = std::move(names);
  index->people = std::move(people);
  index_ = std::move(index);
}

NodeId AuthorIndex::find(std::string_view name) const {
  const std::vector<NodeId> found = index_->matches(name, false);
  return found.size() == 1 ? found.front() : kNoNode;
}

std::vector<NodeId> AuthorIndex::find_all(std::string_view name) const {
  return index_->matches(name, false);
}

std::vector<NodeId> AuthorIndex::find_namesakes(std::string_view name) const {
  std::vector<NodeId> found = find_all(name);
  if (index_->only_exact) return found;
  std::call_once(index_->built, [this] { index_->build(); });
  index_->add_holders(index_->keys.find('=' + std::string(name)), found);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::vector<NodeId> AuthorIndex::find_possible(std::string_view name) const {
  std::vector<NodeId> found = find_namesakes(name);
  if (index_->only_exact) return found;
  for (const std::string& key : readings_of(name)) {
    for (const std::string_view kind : {"", "=~"})
      index_->add_holders(index_->keys.find(std::string(kind) + key), found);
  }
  if (found.empty()) return index_->matches(name, true);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

NodeId AuthorIndex::require(std::string_view name) const {
  const std::vector<NodeId> found = index_->matches(name, true);
  if (found.size() == 1) return found.front();
  if (found.empty()) {
    throw InputError(
        fmt::format("there is no author {}.{}", excerpt(name), index_->suggestion(name)));
  }
  throw InputError(fmt::format("{} fits {} authors. Choose {}.", excerpt(name), found.size(),
                               index_->quoted_names(found)));
}

}  // namespace tiecast
