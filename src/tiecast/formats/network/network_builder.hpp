#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// Collects the nodes and links of one file, and applies the rules that all formats share.
class NetworkBuilder {
 public:
  NetworkBuilder(const Origin& source, ParsedRecords& parsed) : source_(source), parsed_(parsed) {}

  /// The node with this id, which is added if it is new.
  NodeId node(std::string_view id);
  /// As node(), for the file's own entry of the node. The label may be empty.
  void declare(std::string_view id, std::string_view label);

  /// For formats whose nodes are the numbers 1 to `count`, in place of node() and declare().
  void declare_numbered(std::string_view count);
  [[nodiscard]] NodeId numbered(std::string_view number) const;
  [[nodiscard]] NodeId node_count() const { return ids_.size(); }
  [[nodiscard]] NodeId numbered_count() const { return numbered_; }
  void label(NodeId node, std::string_view label);

  /// A weight of 0 is no link.
  void link(NodeId u, NodeId v, double weight = 1, std::int16_t year = kNoYear);
  /// The same between two ids, which are added if they are new. A file uses one or the other.
  void link_ids(std::string_view u, std::string_view v, double weight, std::int16_t year);
  /// 1 for empty text.
  [[nodiscard]] double weight(std::string_view text) const;

  /// Refuses a link to a node that was never declared.
  void require_declared() const;
  void finish(bool bare_ids = false);
  /// The numbered nodes up to `author_count` are authors, and the others are papers.
  void finish_two_mode(NodeId author_count);
  /// The same for nodes with ids, whose names it returns. A paper has the earliest year of its
  /// links, or else its own.
  Interner finish_two_mode(const std::vector<bool>& is_paper,
                           FunctionRef<std::int16_t(NodeId)> year_of_paper);
  /// Whether each link has one end among the papers.
  [[nodiscard]] bool joins_modes(const std::vector<bool>& is_paper) const;

  /// For parsers that run ahead of the source's own count of lines.
  std::uint64_t line = 0;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  [[nodiscard]] Interner names(NodeId count) const;
  /// The id as an index into by_number_, or kNoNode if it is no small number.
  NodeId small_number(std::string_view id);
  void resolve_numbers();
  NodeId intern_node(std::string_view id);
  void drop_mirrored_links();
  void add_papers(const Interner& names, FunctionRef<bool(NodeId)> is_paper,
                  FunctionRef<std::int16_t(NodeId)> year_of_paper);

  const Origin& source_;
  ParsedRecords& parsed_;
  Interner ids_;
  /// A short cut for ids that are small numbers.
  std::vector<NodeId> by_number_;
  /// This many of the last links still hold numbers in place of nodes.
  std::size_t unresolved_ = 0;
  /// The line that first mentions each node, or 0 once it is declared.
  std::vector<std::uint64_t> undeclared_at_;
  NodeId numbered_ = 0;
  std::vector<NodeId> labelled_;
  Strings::Builder labels_;
  NetworkRecord network_;
  std::uint64_t self_loops_ = 0;
  std::uint64_t zero_weights_ = 0;
};

/// Reads a count that a file declares, within the limit.
std::uint64_t declared_count(std::string_view text, std::string_view what, const Origin& source);

/// Adds `name` to `names`, with `tag` in brackets as often as it takes to make it new.
void add_distinct(Interner& names, std::string name, std::string_view tag);

}  // namespace tiecast
