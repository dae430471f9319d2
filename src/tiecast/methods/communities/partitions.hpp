#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tiecast/methods/options.hpp"

namespace tiecast {

/// For each level, the finest first, each author's community. Labels are below the author count.
using Partitions = std::vector<SharedArray<std::uint32_t>>;

/// A classical method that sees one view, and the communities that its option names.
class CommunityMethod final : public Method {
 public:
  using Fit = std::function<std::unique_ptr<Model>(Graph view, Partitions)>;

  /// Reads the options that with_communities() adds.
  CommunityMethod(const MethodOptions& given, Fit fit);

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override;
  void save(const Dataset& training, int horizon, const ModelWriter& file,
            const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                            const ModelReader& file,
                                            const Context& context) const override;
  [[nodiscard]] FieldSet fields() const override;
  [[nodiscard]] bool needs_papers() const override { return view_.needs_papers(); }

 private:
  [[nodiscard]] Partitions partitions(const Dataset& data, const Graph& view,
                                      const Context& context) const;

  ViewOptions view_;
  std::string source_;
  Fit fit_;
};

OptionSpecs with_communities(OptionSpecs options = {});

/// Scores a pair by the levels at which it shares a community. The finest counts most.
std::unique_ptr<Model> shared_community_model(Graph links, Partitions levels);

}  // namespace tiecast
