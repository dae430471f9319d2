#include "tiecast/formats/network/network_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {

std::uint64_t declared_count(std::string_view text, std::string_view what, const Origin& source) {
  if (!all_digits(text)) {
    source.fail(fmt::format("expected the number of {}, not {}.", what, excerpt(text)));
  }
  return parse_integer(text).value_or(std::numeric_limits<std::int64_t>::max());
}

void add_distinct(Interner& names, std::string name, std::string_view tag) {
  while (names.find(name) != Interner::kAbsent) name += fmt::format(" ({})", tag);
  names.intern(name);
}

void NetworkBuilder::fail(std::string_view cause) const {
  source_.fail_at(line > 0 ? line : source_.position(), cause);
}

NodeId NetworkBuilder::small_number(std::string_view id) {
  if (id.empty() || id.size() > 8 || id.front() == '0') return kNoNode;
  std::size_t number = 0;
  for (const char digit : id) {
    if (!is_digit(digit)) return kNoNode;
    number = 10 * number + (digit - '0');
  }
  if (number > (1 << 20) + 8 * std::size_t{ids_.size()}) return kNoNode;
  if (number >= by_number_.size()) by_number_.resize(number + number / 2 + 1, kNoNode);
  return number;
}

NodeId NetworkBuilder::node(std::string_view id) {
  const NodeId number = small_number(id);
  if (number == kNoNode) return intern_node(id);
  if (by_number_[number] == kNoNode) by_number_[number] = intern_node(id);
  return by_number_[number];
}

// Numbers are looked up many at a time, so that their cache misses overlap.
void NetworkBuilder::link_ids(std::string_view u, std::string_view v, double weight,
                              std::int16_t year) {
  const Pair numbers{small_number(u), small_number(v)};
  if (numbers.u == kNoNode || numbers.v == kNoNode || numbers.u == numbers.v || weight == 0) {
    resolve_numbers();
    const NodeId first = node(u);
    return link(first, node(v), weight, year);
  }
  __builtin_prefetch(&by_number_[numbers.u]);
  __builtin_prefetch(&by_number_[numbers.v]);
  link(numbers.u, numbers.v, weight, year);
  if (++unresolved_ == 256) resolve_numbers();
}

void NetworkBuilder::resolve_numbers() {
  if (unresolved_ == 0) return;
  const auto links = std::span(network_.links).last(std::exchange(unresolved_, 0));
  std::vector<NodeId> unseen;
  std::vector<std::string> ids;
  for (const Link& link : links) {
    for (const NodeId number : {link.u, link.v}) {
      if (by_number_[number] != kNoNode || (!unseen.empty() && unseen.back() == number)) continue;
      unseen.push_back(number);
      ids.push_back(std::to_string(number));
    }
  }
  std::vector<NodeId> nodes(ids.size());
  ids_.intern_all([&](std::size_t i) -> std::string_view { return ids[i]; }, nodes);
  undeclared_at_.resize(ids_.size(), source_.position());
  for (std::size_t i = 0; i < nodes.size(); ++i) by_number_[unseen[i]] = nodes[i];
  for (Link& link : links) link = {by_number_[link.u], by_number_[link.v], link.weight};
}

NodeId NetworkBuilder::intern_node(std::string_view id) {
  const NodeId node = ids_.intern(id);
  if (node < undeclared_at_.size()) return node;
  if (id.empty()) fail("a node's name or id is missing.");
  check_name_length(id, source_);
  undeclared_at_.push_back(line > 0 ? line : std::max<std::uint64_t>(source_.position(), 1));
  return node;
}

void NetworkBuilder::declare(std::string_view id, std::string_view text) {
  const NodeId declared = node(id);
  if (std::exchange(undeclared_at_[declared], 0) == 0) {
    fail(fmt::format("a second node has the id {}.", excerpt(id)));
  }
  label(declared, text);
}

void NetworkBuilder::declare_numbered(std::string_view count) {
  const std::uint64_t nodes = declared_count(count, "nodes", source_);
  if (nodes > limits::kDeclaredNodes) {
    fail(fmt::format("the file declares {} nodes, above the limit of {}.", excerpt(count),
                     with_commas(limits::kDeclaredNodes)));
  }
  numbered_ += static_cast<NodeId>(nodes);
}

NodeId NetworkBuilder::numbered(std::string_view number) const {
  const auto value = parse_integer(number);
  if (!value || *value < 1 || *value > numbered_) {
    fail(fmt::format("expected a node's number from 1 to {}, not {}. The file may be truncated.",
                     numbered_, excerpt(number)));
  }
  return static_cast<NodeId>(*value - 1);
}

void NetworkBuilder::label(NodeId node, std::string_view label) {
  if (label.empty()) return;
  check_name_length(label, source_);
  labelled_.push_back(node);
  labels_.add(label);
}

double NetworkBuilder::weight(std::string_view text) const {
  if (trim(text).empty()) return 1;
  const auto value = parse_number(text);
  if (!value) fail(fmt::format("the weight {} is not a number.", excerpt(text)));
  return *value;
}

void NetworkBuilder::link(NodeId u, NodeId v, double weight, std::int16_t year) {
  if (weight < 0) {
    fail(
        fmt::format("the weight {} is negative. Weights are strengths of collaboration: correct "
                    "or remove this link.",
                    weight));
  }
  if (weight > kMaxWeight || (weight > 0 && weight < kMinWeight)) {
    fail(fmt::format("the weight {} is outside the limits of {} to {}. Rescale the weights.",
                     weight, kMinWeight, kMaxWeight));
  }
  if (u == v || weight == 0) {
    ++(u == v ? self_loops_ : zero_weights_);
    return;
  }
  if (year != kNoYear || !network_.years.empty()) {
    network_.years.resize(network_.links.size(), kNoYear);
    network_.years.push_back(year);
  }
  network_.links.push_back({u, v, static_cast<float>(weight)});
}

void NetworkBuilder::require_declared() const {
  for (NodeId node = 0; node < ids_.size(); ++node) {
    if (undeclared_at_[node] == 0) continue;
    source_.fail_at(undeclared_at_[node],
                    fmt::format("a link names the node {}, which the file does not declare.",
                                excerpt(ids_[node])));
  }
}

// Nodes that share a label stay apart, and each shows its id.
Interner NetworkBuilder::names(NodeId count) const {
  if (numbered_ > limits::kUnmentionedNodes + source_.bytes_decoded()) {
    fail(
        fmt::format("the file declares {} nodes, and more than the limit of {} never appear in "
                    "it. It may be truncated.",
                    with_commas(numbered_), with_commas(limits::kUnmentionedNodes)));
  }
  std::vector<std::string_view> label_of(labelled_.empty() ? 0 : count);
  Interner distinct;
  std::vector<std::uint32_t> uses(labelled_.size());
  for (std::size_t i = 0; i < labelled_.size(); ++i) {
    if (labelled_[i] >= count) continue;
    label_of[labelled_[i]] = labels_[i];
    ++uses[distinct.intern(labels_[i])];
  }
  Interner all;
  for (NodeId node = 0; node < count; ++node) {
    const std::string id = numbered_ > 0 ? std::to_string(node + 1) : std::string(ids_[node]);
    const std::string_view text = label_of.empty() ? "" : label_of[node];
    const bool shared = !text.empty() && uses[distinct.find(text)] > 1;
    const std::string name = shared ? fmt::format("{} ({})", text, id) : std::string(text);
    add_distinct(all, text.empty() ? id : name, id);
  }
  return all;
}

// Sums of hashes compare the two directions as multisets, without sorting. Each year is judged
// alone, so that later links cannot change the weights of earlier ones.
void NetworkBuilder::drop_mirrored_links() {
  auto& [names, links, years, bare_ids] = network_;
  std::vector<std::uint64_t> balances(years.empty() ? 1 : 1 << 16);
  const auto balance = [&](std::size_t i) -> std::uint64_t& {
    return balances[network_.years.empty() ? 0 : static_cast<std::uint16_t>(network_.years[i])];
  };
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [low, high] = std::minmax(links[i].u, links[i].v);

    const std::uint64_t hash =
        mix(std::uint64_t{low} << 32 | high, std::bit_cast<std::uint32_t>(links[i].weight));
    balance(i) += links[i].u == low ? hash : -hash;
  }

  std::size_t kept = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (balance(i) == 0 && links[i].u > links[i].v) continue;
    if (!years.empty()) years[kept] = years[i];
    links[kept++] = links[i];
  }
  links.resize(kept);
  if (!years.empty()) years.resize(kept);
}

void NetworkBuilder::finish(bool bare_ids) {
  resolve_numbers();
  const bool named_by_id = numbered_ == 0 && labelled_.empty();
  network_.names = named_by_id ? std::move(ids_) : names(std::max(numbered_, ids_.size()));
  network_.bare_ids = bare_ids;
  drop_mirrored_links();
  for (const auto& [count, noun, plural] :
       {std::tuple(self_loops_, "self-loop", ""),
        std::tuple(zero_weights_, "link of weight 0", "links of weight 0")}) {
    if (count == 0) continue;
    parsed_.context.note(
        fmt::format("Dropped {} from {}.", counted(count, noun, plural), source_.name()));
  }
  parsed_.networks.push_back(std::move(network_));
}

bool NetworkBuilder::joins_modes(const std::vector<bool>& is_paper) const {
  return std::ranges::all_of(
      network_.links, [&](const Link& link) { return is_paper[link.u] != is_paper[link.v]; });
}

void NetworkBuilder::add_papers(const Interner& names, FunctionRef<bool(NodeId)> is_paper,
                                FunctionRef<std::int16_t(NodeId)> year_of_paper) {
  std::vector<std::tuple<NodeId, NodeId, std::int16_t>> authorships;
  std::vector<bool> has_paper(names.size());
  for (std::size_t i = 0; i < network_.links.size(); ++i) {
    auto [author, paper, weight] = network_.links[i];
    if (is_paper(author)) std::swap(author, paper);
    has_paper[author] = true;
    authorships.emplace_back(paper, author, network_.years.empty() ? kNoYear : network_.years[i]);
  }
  std::ranges::sort(authorships);
  PaperRecord record;
  for (std::size_t i = 0; i < authorships.size(); ++i) {
    const auto [paper, author, year] = authorships[i];
    record.authors.push_back({.name = names[author], .style = NameStyle::verbatim});
    if (year != kNoYear && (record.year == kNoYear || year < record.year)) record.year = year;
    if (i + 1 < authorships.size() && std::get<0>(authorships[i + 1]) == paper) continue;
    if (record.year == kNoYear) record.year = year_of_paper(paper);
    parsed_.papers.add(record);
    record.clear();
  }
  for (NodeId author = 0; author < names.size(); ++author) {
    if (has_paper[author] || is_paper(author)) continue;
    parsed_.papers.isolates.push_back(
        parsed_.papers.intern({.name = names[author], .style = NameStyle::verbatim}));
  }
}

void NetworkBuilder::finish_two_mode(NodeId author_count) {
  add_papers(
      names(author_count), [&](NodeId node) { return node >= author_count; },
      [](NodeId) { return kNoYear; });
}

Interner NetworkBuilder::finish_two_mode(const std::vector<bool>& is_paper,
                                         FunctionRef<std::int16_t(NodeId)> year_of_paper) {
  Interner all = names(node_count());
  add_papers(all, [&](NodeId node) { return is_paper[node]; }, year_of_paper);
  return all;
}

}  // namespace tiecast
