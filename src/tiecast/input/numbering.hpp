#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "tiecast/formats/records.hpp"
#include "tiecast/identity/identities.hpp"
#include "tiecast/input/author_tables.hpp"

namespace tiecast {

/// A dataset whose authors are decided, but not yet numbered.
struct UnnumberedDataset {
  Interner names;
  /// Null unless the nodes are matched authors, and Dataset::people is wanted.
  const Identities* identities = nullptr;
  /// By author of `identities`: the number in `names`, or kNoNode.
  std::span<const NodeId> listed_as;

  /// Null where there are only networks.
  const PaperStore* store = nullptr;
  /// Null unless the corpus is to have any of kPlaceFields.
  const Institutions* institutions = nullptr;
  /// Those that the corpus is to have.
  FieldSet fields;
  std::vector<PaperId> papers;
  std::vector<std::int16_t> years;
  IdLists teams;
  /// Beside the items of `teams`: the mention in the store. Empty without affiliations.
  std::vector<std::uint64_t> mentions;
  /// A kept record's duplicates, which may have what it lacks.
  std::multimap<PaperId, PaperId> duplicates;

  bool has_networks = false;
  std::vector<Link> links;
};

/// The most that one of a paper's records lists. Databases differ, so a union would say too much.
Fields of_fullest_record(const UnnumberedDataset& unnumbered, PaperId paper,
                         FunctionRef<void(PaperId, Fields&)> list);

struct NumberedDataset {
  Dataset data;
  /// For each of the unnumbered names, its id in `data`.
  std::vector<NodeId> id;
};

/// Numbers the authors by name and sorts the papers, so that no trace of the input's order is left.
NumberedDataset number_dataset(UnnumberedDataset unnumbered, const NodeRows& nodes,
                               std::uint32_t max_team, const Context& context);

}  // namespace tiecast
