// The default method. methods/auto holds its parts, and docs/auto.md explains them.

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/auto/rehearsal.hpp"
#include "tiecast/methods/families.hpp"

namespace tiecast {
namespace forecaster {
namespace {

void announce(const AutoFit& fit, const Task& task, const Context& context) {
  if (!task.self_test) return;
  const Account& account = task.links == Links::repeat ? fit.repeated : fit.fresh;
  for (const std::string& lines : {account.back_test, fit.remarks}) {
    for (const std::string_view line : split_at(lines, '\n')) {
      if (!line.empty()) context.note(line);
    }
  }
}

class Auto final : public Method {
 public:
  explicit Auto(EvidenceSet without) : without_(without) {}

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override {
    return answering(fit_auto(training, task, without_, StartModel::shipped(), context), task,
                     context);
  }

  void save(const Dataset& training, int horizon, const ModelWriter& file,
            const Context& context) const override {
    const Task task{.links = Links::all, .horizon = horizon};
    const AutoFit fitted = fit_auto(training, task, without_, StartModel::shipped(), context);
    announce(fitted, task, context);
    fitted.save(file);
  }

  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                            const ModelReader& file,
                                            const Context& context) const override {
    return answering(AutoFit::load(training, file), task, context);
  }

  [[nodiscard]] std::uint32_t revision() const override { return 2; }

  [[nodiscard]] FieldSet fields() const override {
    FieldSet all;
    for (const EvidenceKind& kind : feature_list().kinds) all = all | kind.fields;
    return all;
  }

 private:
  static std::unique_ptr<Model> answering(AutoFit fitted, const Task& task,
                                          const Context& context) {
    if (task.fading && !fitted.now->history.year) {
      throw InputError(message("{} needs papers with years.", option("fading")));
    }
    announce(fitted, task, context);
    return make_model(std::move(fitted), task);
  }

  EvidenceSet without_;
};

EvidenceSet parse_evidence(std::string_view names) {
  const FeatureList& list = feature_list();
  EvidenceSet set;
  for (const std::string_view part : split_at(names, '+')) {
    const std::string name = ascii_lower(trim(part));
    if (name == "none") continue;
    if (list.kind(name) == list.kinds.size()) {
      std::vector<std::string> known;
      std::ranges::transform(list.kinds, std::back_inserter(known), &EvidenceKind::name);
      throw UsageError(fmt::format("auto: without takes {}, joined by +, not \"{}\".",
                                   listed(known, "or"), name));
    }
    set.set(list.kind(name));
  }
  return set;
}

}  // namespace
}  // namespace forecaster

std::vector<MethodEntry> auto_methods() {
  return {
      {"auto",
       "Learns from co-authors, places, topics, references and activity, with chances and reasons",
       {{"without", takes::text(), "kinds of evidence to leave out, such as topics+venues",
         "none"}},
       [](const MethodOptions& given) {
         return std::make_unique<forecaster::Auto>(
             forecaster::parse_evidence(given.text("without")));
       }}};
}

}  // namespace tiecast
