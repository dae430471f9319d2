#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/files/origin.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// Empty for NaN, which is how igraph, networkx and NumPy write a missing number.
std::string_view attribute_value(std::string_view text);

/// The attributes that one network file gives its nodes.
class NodeAttributes {
 public:
  /// The number of the column with this title, which is added if it is new.
  std::uint32_t column(std::string_view title);
  void set_default(std::uint32_t column, std::string_view value);
  void set(NodeId node, std::uint32_t column, std::string_view value);

  /// Takes the nodes' names once the file is read. False where there is nothing to keep.
  bool finish(const Interner& names, const Origin& source, const Context& context);
  /// In place of finish(), for each node in turn, where no file limits the size.
  void add_name(std::string_view name) { names_.add(name); }
  /// An empty name removes the node.
  void rename(FunctionRef<std::string_view(std::string_view)> new_name);

  friend void add_attributes(const std::vector<NodeAttributes>& files, Dataset& data);

 private:
  struct Column {
    std::string fallback;
    std::vector<NodeId> nodes;
    Strings::Builder values;
  };

  Interner titles_;
  std::vector<Column> columns_;
  Strings::Builder names_;
};

/// Adds the columns that `data` lacks. An author who is given two values has none.
void add_attributes(const std::vector<NodeAttributes>& files, Dataset& data);

}  // namespace tiecast
