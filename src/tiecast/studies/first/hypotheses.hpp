#pragma once

#include <array>
#include <string>
#include <vector>

#include "tiecast/evaluate/uncertainty.hpp"
#include "tiecast/report/report.hpp"
#include "tiecast/studies/first/design.hpp"
#include "tiecast/table/json.hpp"
#include "tiecast/workflow/evaluate/split_plan.hpp"

// Raf Guns's comparison of unweighted, weighted and bipartite co-authorship networks, on any data.
namespace tiecast {

/// The public data that it is rerun on: two periods of informetrics, and a paper list.
inline constexpr std::array kFirstStudyFiles{"inf1990-2004.net", "inf2005-2009.net", "nber.csv"};

struct StudyOptions {
  InputOptions input;
  /// By year or by a second file.
  SplitOptions split;
  /// Every tenth of alpha and beta, in place of five values each.
  bool fine = false;
};

/// Both among active authors: his protocol, and the same for new links alone.
inline constexpr std::array kStudyLinks{Links::all, Links::fresh};
template <class T>
using PerProtocol = std::array<T, kStudyLinks.size()>;

/// Undefined where a predictor cannot score that kind of link.
struct StudyFigures {
  Estimate p20;
  Estimate fmax;
};

enum class Verdict { supported, contradicted, undecided, untested };

/// Supported if an interval lies above 0 and none below, and contradicted if it is the reverse.
Verdict verdict_of(const StudyFigures& difference);
std::string_view verdict_name(Verdict verdict);

struct StudyResult {
  StudySetting setting;
  PerProtocol<StudyFigures> figures;
};

/// What a hypothesis expects to do better, minus what it is compared with.
struct StudyFinding {
  std::string hypothesis;
  /// A predictor in a contrast, and the claim in a verdict.
  std::string subject;
  /// Whether a contrast goes into the verdict.
  bool counted = true;
  PerProtocol<StudyFigures> difference;
};

struct Study {
  std::string description;
  /// Summed over the splits.
  PerProtocol<std::uint64_t> candidates{};
  PerProtocol<std::uint64_t> test_links{};
  /// Of the training links among active authors, the share that comes back.
  double recurring_share = kUndefined;

  std::vector<StudyResult> results;
  std::vector<StudyFinding> contrasts;
  /// H1a, H1b, H2a and H2b: the mean of each one's counted contrasts.
  std::vector<StudyFinding> verdicts;
  /// What was left out, and why.
  std::vector<Message> remarks;
};

Study run_study(const StudyOptions& options, const Context& context);
Study run_study(const SplitPlan& plan, bool fine, const Context& context);

Table study_table(const Study& study);
/// One row per finding and protocol.
Table finding_table(const std::vector<StudyFinding>& findings);
Json to_json(const Study& study);
std::vector<Message> study_account(const Study& study);

struct NamedStudy {
  /// Of the data. It may be empty where there is one study.
  std::string name;
  const Study* study;
};

report::Report hypotheses_report(std::span<const NamedStudy> studies);

}  // namespace tiecast
