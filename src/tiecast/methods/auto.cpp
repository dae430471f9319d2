// Rehearses the forecast inside the training data, learns from that, and says how it went.

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/auto/fields.hpp"
#include "tiecast/methods/auto/timeline.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {
namespace {

/// What labels the rehearsals.
enum class Labels { later_years, hidden_papers, hidden_links };

std::string back_test_line(const BackTest& test, Labels labels, std::string_view wanted) {
  const int first = test.plan.cutoff + 1;
  const int last = test.plan.cutoff + test.plan.years;
  std::string tested = first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
  std::string caveat;
  if (labels != Labels::later_years) {
    const bool papers = labels == Labels::hidden_papers;
    tested = papers ? "hidden papers" : "hidden links";
    wanted = "the hidden co-authors";
    caveat = papers ? " Future ones are harder to find, and only dates can test that."
                    : " Future ones are far harder to find, and only dates can test that.";
  }
  const std::string verdict =
      test.gain ? fmt::format("against {:.1f}% by rooted PageRank alone", 100 * test.walk_recall)
                : "by rooted PageRank, which learning did not beat";
  return fmt::format(
      "Back-test on {}: an author's first 10 held {:.1f}% of {}, {} ({}; {:.0f}% were "
      "retrieved).{}",
      tested, 100 * (test.gain ? test.recall : test.walk_recall), wanted, verdict,
      counted(test.authors, "author"), 100 * test.retrieved, caveat);
}

// Empty where chances hold.
std::string why_no_chances(const Timeline& timeline, const WindowPlan& back_test, int horizon) {
  if (back_test.years < horizon) {
    return fmt::format("There are no chances: for a horizon of {}, they need {} of papers.",
                       counted(horizon, "year"), counted(2 * horizon + 1, "full year"));
  }
  if (timeline.undated_share <= 0.1) return {};
  return fmt::format("There are no chances, because {:.0f}% of the papers have no year.",
                     100 * timeline.undated_share);
}

// Fits the rankers that are asked for, as far as there is enough to learn from.
void rehearse(const Dataset& training, Labels labels, std::span<const WindowPlan> plans,
              AutoFit& fit, const Context& context) {
  const bool fresh = fit.task.links != Links::repeat;
  const bool repeat = fit.task.links != Links::fresh && labels != Labels::hidden_links;
  if (!fresh && !repeat) return;
  std::vector<WindowExamples> fresh_examples;
  std::vector<WindowExamples> repeat_examples;
  for (Progress progress(context, "Rehearsing", plans.size()); const WindowPlan& plan : plans) {
    const Window window =
        labels == Labels::later_years     ? dated_window(training, fit.terms, plan, context)
        : labels == Labels::hidden_papers ? hidden_papers_window(training, fit.terms, plan, context)
                                          : hidden_links_window(training, plan, context);
    const auto examples = [&](Links links) {
      return collect_examples(window, plan, links, fit.without, context);
    };
    if (fresh) fresh_examples.push_back(examples(Links::fresh));
    if (repeat) repeat_examples.push_back(examples(Links::repeat));
    progress.advance();
  }
  const auto ranker = [&](std::span<const WindowExamples> examples, std::string_view wanted) {
    std::optional<Ranker> fitted = fit_ranker(examples, context);
    if (fitted) fitted->account = back_test_line(fitted->back_test, labels, wanted);
    return fitted;
  };
  if (fresh) fit.fresh = ranker(fresh_examples, "their new co-authors");
  if (repeat) fit.repeat = ranker(repeat_examples, "their returning co-authors");
}

AutoFit learn_rankers(const Dataset& training, const Task& task, EvidenceSet without,
                      const Context& context) {
  const auto timeline = training.corpus ? timeline_of(*training.corpus) : std::nullopt;
  const Labels labels = timeline          ? Labels::later_years
                        : training.corpus ? Labels::hidden_papers
                                          : Labels::hidden_links;
  const std::vector<WindowPlan> plans = timeline ? plan_dated_windows(timeline->years, task.horizon)
                                                 : plan_hidden_windows(training.graph.link_count());
  AutoFit fit{.without = without, .task = task};
  fit.obstacle = plans.empty() ? "two full years are too few to learn from"
                               : "there are too few links to learn from";
  if (plans.empty()) return fit;
  if (training.corpus) fit.terms = {title_terms(*training.corpus), venue_terms(*training.corpus)};
  rehearse(training, labels, plans, fit, context);
  if (!fit.fresh && !fit.repeat) return fit;

  const auto year = timeline ? std::optional(timeline->years.last) : std::nullopt;
  fit.now = training.corpus ? Snapshot::of_papers(training, fit.terms,
                                                  std::vector(training.corpus->paper_count(), true),
                                                  year, context)
                            : Snapshot::of_network(training, context);
  if (!timeline) return fit;
  if (timeline->later_papers > 0) {
    fit.remarks = fmt::format(
        "{} is the last full year, so the back-test ends there. Later work ({}) counts as "
        "evidence.\n",
        *year, counted(timeline->later_papers, "paper"));
  }
  const std::string no_chances = why_no_chances(*timeline, plans.front(), task.horizon);
  fit.calibrated = no_chances.empty();
  fit.remarks += no_chances;
  return fit;
}

// Empty where the rankers can answer for these links.
std::string_view obstacle_to(const AutoFit& fit, const Dataset& training, Links links) {
  if (links == Links::repeat && !training.corpus) return "only papers can show which links recur";
  const bool lacking = (links != Links::repeat && !fit.fresh) ||
                       (links != Links::fresh && training.corpus && !fit.repeat);
  return lacking ? fit.obstacle : std::string_view();
}

// Says how the links will be ranked, and returns whether that is by the rankers.
bool announce(const AutoFit& fit, const Dataset& training, Links links, const Context& context) {
  if (const std::string_view obstacle = obstacle_to(fit, training, links); !obstacle.empty()) {
    context.note(fmt::format("auto uses {}, because {}.", best_simple_method(training), obstacle));
    return false;
  }
  context.note((links == Links::repeat ? fit.repeat : fit.fresh)->account);
  for (const std::string_view remark : split_at(fit.remarks, '\n')) {
    if (!remark.empty()) context.note(remark);
  }
  return true;
}

class Auto final : public Method {
 public:
  explicit Auto(EvidenceSet without) : without_(without) {}

  [[nodiscard]] FieldSet fields() const override {
    return {PaperField::title, PaperField::venue, PaperField::keywords, PaperField::institutions,
            PaperField::countries};
  }

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override {
    AutoFit fit = learn_rankers(training, task, without_, context);
    if (announce(fit, training, task.links, context)) return model_for(std::move(fit), task);
    return make_method(best_simple_method(training))->fit(training, task, context);
  }

  void save(const Dataset& training, int horizon, const ModelWriter& file,
            const Context& context) const override {
    const AutoFit fit =
        learn_rankers(training, {.links = Links::all, .horizon = horizon}, without_, context);
    announce(fit, training, Links::fresh, context);
    save_auto_fit(fit, file);
    if (fit.fresh && fit.repeat) return;
    const std::string simple = with_defaults(best_simple_method(training));
    file.field("simple.settings", simple);
    make_method(simple)->save(training, horizon, file.in("simple"), context);
  }

  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                            const ModelReader& file,
                                            const Context& context) const override {
    AutoFit fit = load_auto_fit(training, file);
    if (announce(fit, training, task.links, context)) return model_for(std::move(fit), task);
    return make_method(file.get<std::string>("simple.settings"))
        ->load(training, task, file.in("simple"), context);
  }

 private:
  [[nodiscard]] std::unique_ptr<Model> model_for(AutoFit fit, const Task& task) const {
    fit.without = without_;
    fit.task = task;
    if (task.links == Links::fresh) fit.repeat.reset();
    if (task.links == Links::repeat) fit.fresh.reset();
    // Partners from a large team are wanted too, and are scored by their other evidence.
    if (task.links != Links::fresh) fit.now.data.large_teams = {};
    return make_auto_model(std::move(fit));
  }

  EvidenceSet without_;
};

EvidenceSet parse_evidence(std::string_view names) {
  EvidenceSet set;
  // The walk is the start that everything else adds to.
  const auto optional = std::span(kEvidenceNames).subspan(1);
  for (const std::string_view part : split_at(names, '+')) {
    const std::string name = ascii_lower(trim(part));
    if (name == "none") continue;
    const auto found = std::ranges::find(optional, name);
    if (found == optional.end()) {
      throw UsageError(fmt::format(
          "auto: without takes {}, joined by +, not \"{}\".",
          listed(std::vector<std::string>(optional.begin(), optional.end()), "or"), name));
    }
    set.set(found - optional.begin() + 1);
  }
  return set;
}

}  // namespace

std::vector<MethodEntry> auto_methods() {
  return {{"auto",
           "Boosted trees over walks, co-authors, topics and activity, with chances and reasons",
           {{"without", takes::text(), "kinds of evidence to leave out, such as topics+venues",
             "none"}},
           [](const MethodOptions& given) {
             return std::make_unique<Auto>(parse_evidence(given.text("without")));
           }}};
}

}  // namespace tiecast
