#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tiecast/graph/people.hpp"
#include "tiecast/identity/name_model.hpp"

namespace tiecast {

/// Mentions that are one person before any evidence is weighed: those of an id, or just one.
struct Seed {
  std::span<const Mention> mentions;
  /// Its place among the block's names.
  std::uint32_t name;
  /// Bits of IdSource.
  std::uint8_t sources = 0;
};

/// The names that could be each other's, and their mentions.
struct NameBlock {
  struct Name {
    std::string_view key;
    const NameFacts* facts;
  };
  std::vector<Name> names;
  /// In an order that owes nothing to that of the input.
  std::vector<Seed> seeds;
};

struct ClusteringOptions {
  const NameModel* model = &NameModel::shipped();
  /// Without this, all seeds stay apart, and only the doubts are found.
  bool joins = true;
  bool finds_doubts = true;
  /// Sees each comparison, for fitting the model. It may be called from any thread.
  std::function<void(const Comparison&, std::span<const Mention>, std::span<const Mention>)>
      observe = {};
};

struct Clustering {
  /// By seed, the one that leads its person. A seed with an id always leads.
  std::vector<std::uint32_t> leader;

  /// Between two seeds.
  struct Call {
    std::uint32_t seed;
    std::uint32_t other;
    float chance;
    /// Bits of Doubt::Evidence.
    std::uint8_t evidence;
  };
  /// Leaders that may yet be one person.
  std::vector<Call> left_apart;
  /// Different names that were only just joined.
  std::vector<Call> joined;
};

Clustering cluster_mentions(const NameBlock& block, const Clues& clues, const PaperStore& store,
                            const ClusteringOptions& options);

}  // namespace tiecast
