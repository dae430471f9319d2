#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "tiecast/graph/view.hpp"
#include "tiecast/rank/method.hpp"

namespace tiecast {

/// A view of the training data. Nodes from `authors` on are papers, and are never scored.
struct ViewedNetwork {
  Graph graph;
  NodeId authors;
  /// Who is linked to whom, whatever the view.
  Graph links;
};

/// A classical method: its model is made from one view, and from nothing else.
class ViewMethod : public Method {
 public:
  using Fit = std::function<std::unique_ptr<Model>(ViewedNetwork, const Task&, const Context&)>;

  ViewMethod(ViewOptions view, Fit fit, bool repeats_only = false)
      : view_(view), fit_(std::move(fit)), repeats_only_(repeats_only) {}

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override;
  void save(const Dataset& training, int horizon, const ModelWriter& file,
            const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                            const ModelReader& file,
                                            const Context& context) const override;
  [[nodiscard]] bool needs_papers() const override { return view_.needs_papers(); }
  [[nodiscard]] bool repeats_only() const override { return repeats_only_; }

 protected:
  [[nodiscard]] const ViewOptions& view() const { return view_; }
  [[nodiscard]] ViewedNetwork viewed(const Dataset& training, const Context& context) const;

 private:
  ViewOptions view_;
  Fit fit_;
  bool repeats_only_;
};

/// One whose model can serve several settings, wherever Setting::shares_work_with() holds.
template <class Setting>
class FamilyMethod final : public ViewMethod {
 public:
  /// May give null for several settings.
  using FitAll = std::unique_ptr<Model> (*)(const ViewedNetwork&, std::span<const Setting>,
                                            const Task&, const Context&);

  FamilyMethod(ViewOptions options, Setting setting, FitAll fit_all, bool repeats = false)
      : ViewMethod(
            options,
            [=](const ViewedNetwork& network, const Task& task, const Context& context) {
              return fit_all(network, {&setting, 1}, task, context);
            },
            repeats),
        setting_(setting),
        fit_all_(fit_all) {}

  [[nodiscard]] bool shares_work_with(const Method& other) const override {
    const auto* kin = dynamic_cast<const FamilyMethod*>(&other);
    return kin != nullptr && kin->view().view == view().view && kin->view().decay == view().decay &&
           setting_.shares_work_with(kin->setting_);
  }

  [[nodiscard]] std::unique_ptr<Model> fit_together(std::span<const Method* const> methods,
                                                    const Dataset& training, const Task& task,
                                                    const Context& context) const override {
    std::vector<Setting> settings;
    for (const Method* method : methods)
      settings.push_back(dynamic_cast<const FamilyMethod&>(*method).setting_);
    return fit_all_(viewed(training, context), settings, task, context);
  }

 private:
  Setting setting_;
  FitAll fit_all_;
};

}  // namespace tiecast
