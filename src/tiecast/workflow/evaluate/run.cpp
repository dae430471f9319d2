#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/evaluate/exchange.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/evaluate.hpp"
#include "tiecast/workflow/evaluate/summary.hpp"

namespace tiecast {
namespace {

/// Walks from every author over the whole network take a time that grows with its square. Past
/// the size at which that would outlast `auto`, they stay near their authors. Where even three
/// steps cross much of the network, common co-authors stand in for them.
std::vector<std::string> default_walks(const Dataset& training, const Context& context) {
  constexpr double kMostVisits = 6e8;
  constexpr double kMostWalksEach = 1e4;
  const Graph& graph = training.graph;
  const std::string pagerank = best_simple_method(training);
  if (2.0 * graph.link_count() * graph.node_count() <= kMostVisits) return {"katz", pagerank};
  context.note(message(
      "Whole walks would be slow on this network, so quicker methods stand in for katz and {}. "
      "They "
      "score fewer pairs, which lowers their AUC. Name the two with {} to test them anyway.",
      pagerank, option("method")));
  double three_steps = 0;
  for (const Link& link : graph.links())
    three_steps += 2.0 * graph.degree(link.u) * graph.degree(link.v);
  const std::string view = pagerank.substr(std::min(pagerank.find(':'), pagerank.size()));
  if (three_steps > kMostWalksEach * graph.node_count()) return {"resource-allocation" + view};
  return {"katz:steps=3", pagerank + (view.empty() ? ":mode=fast" : ",mode=fast")};
}

std::vector<Contender> default_contenders(const Dataset& training, Links links,
                                          const Context& context) {
  std::vector<std::string> names{"common-neighbors", "adamic-adar"};
  std::ranges::copy(default_walks(training, context), std::back_inserter(names));
  names.emplace_back("auto");
  if (links != Links::fresh) names.insert(names.begin(), "recurrence:view=weighted");
  context.note(fmt::format("No method was given, so this compares {}.", listed(names)));
  std::vector<Contender> methods(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) methods[i].name = names[i];
  return methods;
}

std::vector<Contender> ready_contenders(const std::vector<Contender>& given,
                                        const EvaluateOptions& options, bool random_split) {
  std::vector<Contender> methods = swept(given, options.sweeps);
  for (Contender& contender : methods) {
    if (!contender.method) contender.method = make_method(contender.name, options.links);
    if (random_split && contender.method->needs_papers()) {
      throw UsageError(
          message("{} needs the papers, and they would give away the links that a random split "
                  "hides. Split a paper list with {} or {}, or use view=weighted without decay.",
                  contender.name, option("split-year"), option("test")));
    }
  }
  for (const std::string& path : options.score_tables) {
    methods.push_back({path, score_table_method(path, options.input)});
  }
  return methods;
}

void check_evaluation(const EvaluateOptions& options, bool random_split, std::size_t splits) {
  if (random_split && options.links == Links::repeat) {
    throw UsageError(
        message("a random split has no test links that are repeats, since a link is either hidden "
                "or kept. Use {} or {} with {}.",
                option("split-year"), option("test"), option("links", "repeat")));
  }
  if (!options.score_tables.empty() && splits > 1) {
    throw UsageError(
        message("{} takes one split: scores made from one training side have seen the test links "
                "of another. Evaluate each split on its own.",
                option("scores")));
  }
  if (!options.score_tables.empty() && options.confusion) {
    throw UsageError(message("{} fits each method again to choose a threshold, which {} cannot do.",
                             option("confusion"), option("scores")));
  }

  if (options.run_elsewhere && options.export_scores != nullptr) {
    throw UsageError(message("{} needs the models in this process, so it takes no cluster.",
                             option("export-scores")));
  }
  if (options.compare_by.empty()) return;
  const std::size_t ranking = options.metrics.names().size() - options.metrics.own_list_count();
  if (options.metrics.index(options.compare_by) >= ranking &&
      options.negatives.value_or(Negatives::all) != Negatives::all) {
    throw UsageError(message("{} needs {}.", option("compare-by", options.compare_by),
                             option("negatives", "all")));
  }
}

Candidates candidates_of(const SplitPlan& plan, const EvaluateOptions& options, std::size_t split,
                         const Context& context) {
  try {
    const Split made = plan.make(split, context);
    const FittedModel training(made.training, {"auto"}, context);
    Selection selection;
    for (const Filter& filter : options.filters) filter(training, selection);
    return {made, options.links, options.authors, std::move(selection)};
  } catch (const InputError& error) {
    if (plan.names.size() == 1) throw;
    throw InputError(message("split {}: {}", plan.names[split], error.message()));
  }
}

Context context_for_split(const SplitPlan& plan, std::size_t split, Context context) {
  if (split == 0) return context;
  // Later splits would say the same things again.
  context.on_note = nullptr;
  if (plan.random()) context.seed = mix(context.seed, split);
  return context;
}

TrialOptions trial_options(const SplitPlan& plan, const EvaluateOptions& options,
                           std::optional<Negatives> negatives, std::uint64_t seed) {
  return {.negatives = negatives,
          .max_scores = options.max_scores,
          .horizon = plan.horizon,
          .confusion = options.confusion,
          .measure = {.metrics = options.metrics, .draw_seed = seed}};
}

class EvaluationRun {
 public:
  EvaluationRun(const SplitPlan& plan, const EvaluateOptions& options, const Context& context)
      : plan_(plan),
        options_(options),
        context_(context),
        evaluation_{.kind = plan.kind,
                    .description = plan.description,
                    .links = options.links,
                    .authors = options.authors,
                    .metrics = options.metrics.names()} {
    if (options.export_scores != nullptr) scores_.emplace(*options.export_scores);
  }

  Evaluation run() && {
    for (std::size_t index = 0; index < plan_.names.size(); ++index) run_split(index);
    if (plan_.random() && options_.links == Links::all) {
      evaluation_.remarks.emplace_back(
          message("After a random split, {} counts every training link as a wrong forecast.",
                  option("links", "all")));
    }
    summarize_trials(evaluation_, options_);

    return std::move(evaluation_);
  }

 private:
  void run_split(std::size_t index) {
    const Context context = context_for_split(plan_, index, context_);
    // The split itself is drawn from the evaluation's seed.
    Context splitting = context;
    splitting.seed = context_.seed;
    const std::string& name = plan_.names[index];
    const Candidates candidates = candidates_of(plan_, options_, index, splitting);
    if (index == 0) choose_methods(candidates.training);
    evaluation_.splits.push_back(SplitCounts::of(name, candidates));

    const Negatives asked = options_.negatives.value_or(Negatives::all);
    if (scores_ && asked == Negatives::all) ScoreExport::require_room(candidates);
    if (options_.export_split) {
      export_split(
          candidates, sample_negatives(candidates, asked, context),
          [&](const std::string& file) -> Output& {
            return options_.export_split(plan_.names.size() > 1 ? name + '/' + file : file);
          });
    }
    // Tables first, so that a fault in one does not come to light after a long wait.
    const std::size_t first_table = methods_.size() - options_.score_tables.size();
    std::vector<Trial> trials(methods_.size());
    run_here(first_table, methods_.size(), candidates, context, trials);
    for (std::size_t i = first_table; i < methods_.size(); ++i) {
      record(i, std::move(trials[i]), candidates);
      remark_on_picked_pairs(evaluation_.results[i]);
    }
    if (!options_.run_elsewhere) run_here(0, first_table, candidates, context, trials);
    if (options_.run_elsewhere && index == 0) fetch_trials(first_table);
    for (std::size_t i = 0; i < first_table; ++i) {
      record(i,
             std::move(options_.run_elsewhere ? fetched_.at(index * first_table + i) : trials[i]),
             candidates);
    }
    add_chance(candidates);
  }

  void choose_methods(const Dataset& training) {
    const bool given = !options_.methods.empty() || !options_.score_tables.empty();
    methods_ = ready_contenders(
        given ? options_.methods : default_contenders(training, options_.links, context_), options_,
        plan_.random());
    for (const Contender& contender : methods_)
      evaluation_.results.push_back({contender.shown(), contender.name});
  }

  // Later splits take the negatives that the first one came to.
  [[nodiscard]] std::optional<Negatives> negatives_for(std::size_t position) const {
    const MethodResult& result = evaluation_.results[position];
    return result.trials.empty() ? options_.negatives : result.negatives;
  }

  void run_here(std::size_t begin, std::size_t end, const Candidates& candidates,
                const Context& context, std::vector<Trial>& trials) {
    std::vector<const Method*> methods;
    for (std::size_t i = begin; i < end; ++i) methods.push_back(methods_[i].method.get());
    // A threshold, and a file of scores, need a model of their own.
    const bool apart = options_.confusion || scores_;
    for (std::size_t i = begin; apart && i < end; ++i) run_group({i}, candidates, context, trials);
    if (apart) return;
    for (const std::vector<std::size_t>& group : sharing_groups(methods)) {
      std::map<std::optional<Negatives>, std::vector<std::size_t>> alike;
      for (const std::size_t i : group) alike[negatives_for(begin + i)].push_back(begin + i);
      for (const auto& entry : alike) run_group(entry.second, candidates, context, trials);
    }
  }

  void run_group(const std::vector<std::size_t>& positions, const Candidates& candidates,
                 const Context& context, std::vector<Trial>& trials) {
    std::vector<const Method*> group(positions.size());
    for (std::size_t i = 0; i < group.size(); ++i) group[i] = methods_[positions[i]].method.get();
    const std::size_t first = positions.front();
    std::unique_ptr<Model> model;
    std::vector<Trial> done = run_trials(
        group, candidates, trial_options(plan_, options_, negatives_for(first), context_.seed),
        context, scores_ ? &model : nullptr);
    for (std::size_t i = 0; i < group.size(); ++i) trials[positions[i]] = std::move(done[i]);
    if (!scores_) return;
    scores_->add(methods_[first].shown(), evaluation_.splits.back().name, *model, candidates,
                 sample_negatives(candidates, trials[first].negatives, context), context);
  }

  // All splits start at once. The rare trial that chose other negatives than the first is redone.
  void fetch_trials(std::size_t method_count) {
    std::vector<TrialJob> jobs;
    for (std::size_t split = 0; split < plan_.names.size(); ++split) {
      for (std::size_t i = 0; i < method_count; ++i) {
        jobs.push_back({split, i, methods_[i].name, options_.negatives});
      }
    }
    fetched_ = options_.run_elsewhere(jobs);
    std::vector<TrialJob> again;
    for (std::size_t i = method_count; i < jobs.size(); ++i) {
      jobs[i].negatives = fetched_.at(jobs[i].position).negatives;
      if (fetched_.at(i).negatives != jobs[i].negatives) again.push_back(jobs[i]);
    }
    if (again.empty()) return;
    std::vector<Trial> redone = options_.run_elsewhere(again);
    for (std::size_t i = 0; i < again.size(); ++i) {
      fetched_[again[i].split * method_count + again[i].position] = std::move(redone.at(i));
    }
  }

  void record(std::size_t position, Trial trial, const Candidates& candidates) {
    MethodResult& result = evaluation_.results[position];
    if (!negatives_for(position) && trial.negatives != Negatives::all) {
      evaluation_.remarks.push_back(
          message("{} scores too many of the {} candidates to rank them all, so negatives were "
                  "sampled at random. {} insists.",
                  result.method, with_commas(candidates.count), option("negatives", "all")));
    }
    result.negatives = trial.negatives;
    result.trials.push_back(std::move(trial));
  }

  // Scoring just the pairs of an exported test.csv or sample.csv looks like a perfect forecast.
  void remark_on_picked_pairs(const MethodResult& result) {
    Step scored;
    double unscored = 0;
    for (const Step& step : result.trials.back().steps) {
      if (step.threshold == kUnscored) {
        unscored = step.non_links;
      } else {
        scored.links += step.links;
        scored.non_links += step.non_links;
      }
    }
    const bool picked = result.trials.back().unscored_links == 0 && unscored > 10 * scored.links &&
                        scored.non_links <= scored.links;
    if (!picked) return;
    evaluation_.remarks.push_back(
        message("{} scores every test link but only {} of the other candidates. If its pairs were "
                "taken from the test side, these figures are far too high: score all candidates, "
                "or score sample.csv and give the same {} here.",
                result.method, with_commas(static_cast<std::uint64_t>(scored.non_links)),
                option("negatives")));
  }

  void add_chance(const Candidates& candidates) {
    evaluation_.negatives =
        std::ranges::min_element(evaluation_.results, {}, &MethodResult::negatives)->negatives;
    const std::vector<double> chance =
        chance_metrics(candidates, evaluation_.negatives != Negatives::all, options_.metrics);
    evaluation_.chance.resize(chance.size());
    for (std::size_t i = 0; i < chance.size(); ++i) {
      evaluation_.chance[i] += chance[i] / plan_.names.size();
    }
  }

  const SplitPlan& plan_;
  const EvaluateOptions& options_;
  const Context& context_;
  Evaluation evaluation_;
  std::vector<Contender> methods_;
  /// By split, then by method.
  std::vector<Trial> fetched_;
  std::optional<ScoreExport> scores_;
};

}  // namespace

Evaluation evaluate(const SplitPlan& plan, const EvaluateOptions& options, const Context& context) {
  check_evaluation(options, plan.random(), plan.names.size());
  return EvaluationRun(plan, options, context).run();
}

Trial run_trial_job(const SplitPlan& plan, const EvaluateOptions& options, const TrialJob& job,
                    const Context& context) {
  std::shared_ptr<const Method> method;
  if (!options.methods.empty()) {
    method = swept(options.methods, options.sweeps).at(job.position).method;
  }
  if (!method) method = make_method(job.method, options.links);
  return run_trial(*method, candidates_of(plan, options, job.split, context.silent()),
                   trial_options(plan, options, job.negatives, context.seed),
                   context_for_split(plan, job.split, context));
}

Evaluation evaluate(const EvaluateOptions& options, const Context& context) {
  // A wrong call is refused before any file is read.
  options.split.check();
  check_evaluation(options, options.split.random(), 1);
  if (!options.methods.empty()) ready_contenders(options.methods, options, options.split.random());
  return evaluate(plan_splits(options.input, options.split, context), options, context);
}

}  // namespace tiecast
