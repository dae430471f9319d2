// Fits the model of who is who to public papers whose authors' ids are known, and then hidden.
//
//     tiecast-fit-names DATA OUTPUT.hpp
//
// The cases are the comparisons that clustering makes. Those depend on the model, so clustering and
// fitting take turns. At the end, each source is also matched with a model fitted without it.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <numbers>
#include <numeric>

#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/formats.hpp"
#include "tiecast/identity/identities.hpp"
#include "tiecast/learn/logistic.hpp"

namespace tiecast {
namespace {

/// How a source is made to look like other exports.
struct Form {
  std::string_view name;
  /// The share of papers whose given names become initials.
  double abbreviated = 0;
  bool middle_initials = false;
  bool affiliations = true;
  bool references = true;
  /// If not 0, about this many papers are drawn, as a small export would hold.
  double papers = 0;
  double weight = 1;
};

constexpr Form kPrinted{.name = "as printed", .weight = 2};
constexpr Form kInitials{.name = "initials", .abbreviated = 1};
constexpr Form kMixed{.name = "mixed", .abbreviated = 0.3, .middle_initials = true};
constexpr Form kBare{.name = "initials, no addresses",
                     .abbreviated = 1,
                     .middle_initials = true,
                     .affiliations = false,
                     .references = false,
                     .weight = 0.5};
constexpr Form kSmall{.name = "small, mixed", .abbreviated = 0.5, .papers = 1500, .weight = 0.5};

struct Source {
  std::string_view file;
  std::vector<Form> forms;
  /// AMiner holds only names that were picked for being ambiguous, which would mislead the model
  /// about all others at full weight.
  double weight = 1;
};

std::vector<Source> sources() {
  return {{"fields/university", {kPrinted, kInitials, kMixed, kSmall}},
          {"fields/robotics", {kPrinted, kInitials, kMixed, kBare, kSmall}},
          {"fields/global-health", {kPrinted, kInitials, kMixed, kBare, kSmall}},
          {"names/aminer", {kPrinted}, 0.15},
          {"names/openreview", {kPrinted, kInitials, kMixed}},
          {"papers/nber", {kPrinted, kInitials, kMixed}}};
}

std::string with_initials(std::string_view name, bool middle) {
  const std::size_t comma = name.find(',');
  const std::size_t space = name.rfind(' ');
  if (space == std::string_view::npos) return std::string(name);
  const bool marked = comma != std::string_view::npos;
  std::string text(marked ? name.substr(0, comma) : name.substr(space + 1));
  text += ", ";
  for (const std::string_view word :
       split_words(marked ? name.substr(comma + 1) : name.substr(0, space))) {
    text.append(word.substr(0, is_ascii(word[0]) ? 1 : word[0] < '\xe0' ? 2 : 3)) += '.';
    if (!middle) break;
  }
  return text;
}

/// Papers without their ids, and the truth for each mention.
struct Puzzle {
  std::string name;
  std::size_t source = 0;
  double weight = 1;
  PaperStore store{
      FieldSet{PaperField::title, PaperField::institutions, PaperField::other_institutions}, true};
  std::vector<std::uint32_t> truth;
  std::vector<PaperId> papers;
  std::optional<Institutions> institutions;
  LabelledCases cases;
};

void hide_ids(const PaperStore& known, const Form& form, Puzzle& puzzle) {
  Interner people;
  // A list without any ids has one name for each person.
  const bool by_name =
      std::ranges::all_of(known.mentions, [&](auto s) { return known.spelling(s).id.empty(); });
  PaperRecord record;
  for (PaperId paper = 0; paper < known.size(); ++paper) {
    Random random(1, "name model", paper);
    if (form.papers > 0 && !random.chance(form.papers / known.size())) continue;
    const bool abbreviated = random.chance(form.abbreviated);
    record.clear();
    record.year = known.years[paper];
    for (std::uint64_t m = known.offsets[paper]; m < known.offsets[paper + 1]; ++m) {
      const Spelling author = known.spelling(known.mentions[m]);
      if (author.name.empty()) continue;
      const std::string_view person = by_name ? author.name : author.id;
      puzzle.truth.push_back(person.empty() ? kNoNode : people.intern(person));
      for (const PaperField field : {PaperField::institutions, PaperField::countries}) {
        for (const std::string_view item : form.affiliations ? known[field].items(m) : TextSpan())
          record.add(field, item, record.authors.size());
      }
      record.authors.push_back({abbreviated
                                    ? record.keep(with_initials(author.name, form.middle_initials))
                                    : author.name});
    }
    for (const PaperField field :
         {PaperField::title, PaperField::venue, PaperField::keywords, PaperField::doi,
          PaperField::source_ids, PaperField::references}) {
      if (field == PaperField::references && !form.references) continue;
      for (const std::string_view item : known[field].items(paper)) record.add(field, item);
    }
    puzzle.papers.push_back(puzzle.store.size());
    puzzle.store.add(record);
  }
  puzzle.store.flush();
  puzzle.institutions.emplace(puzzle.store, puzzle.papers, Institutions::Options(), Context());
}

/// B-cubed F1, and the shares of pairs that are wrongly joined and wrongly parted.
std::string score(const Puzzle& puzzle, const Identities& who) {
  std::map<Pair, double> both;
  std::map<NodeId, double> person;
  std::map<NodeId, double> given;
  for (std::size_t m = 0; m < puzzle.truth.size(); ++m) {
    if (puzzle.truth[m] == kNoNode || who.author(m) == kNoNode) continue;
    ++both[{puzzle.truth[m], who.author(m)}];
    ++person[puzzle.truth[m]];
    ++given[who.author(m)];
  }
  double precision = 0;
  double recall = 0;
  double mentions = 0;
  double right = 0;
  double joined = 0;
  double true_pairs = 0;
  for (const auto& [pair, count] : both) {
    precision += count * count / given[pair.v];
    recall += count * count / person[pair.u];
    mentions += count;
    right += count * (count - 1);
    joined += count * (given[pair.v] - 1);
    true_pairs += count * (person[pair.u] - 1);
  }
  return fmt::format("F1 {:.3f}, merges {:.3f}, splits {:.3f}",
                     2 * precision * recall / (precision + recall) / mentions, 1 - right / joined,
                     1 - right / true_pairs);
}

/// Whether most pairs of labelled mentions across the two groups are one person.
std::optional<bool> label_of(const Puzzle& puzzle, std::span<const Mention> a,
                             std::span<const Mention> b) {
  // A sample of a large group decides as well.
  constexpr std::size_t kSample = 12;
  const auto truth = [&](std::span<const Mention> group, std::size_t i) {
    const Mention mention = group[i * group.size() / std::min(group.size(), kSample)];
    return puzzle.truth[puzzle.store.offsets[mention.paper] + mention.position];
  };
  int pairs = 0;
  int same = 0;
  for (std::size_t i = 0; i < std::min(a.size(), kSample); ++i) {
    for (std::size_t j = 0; j < std::min(b.size(), kSample); ++j) {
      if (truth(a, i) == kNoNode || truth(b, j) == kNoNode) continue;
      ++pairs;
      same += truth(a, i) == truth(b, j) ? 1 : 0;
    }
  }
  return pairs == 0 ? std::nullopt : std::optional(2 * same > pairs);
}

std::string match(Puzzle& puzzle, const NameModel& model, bool collects) {
  MatchingOptions options{
      .clustering = {.model = &model, .finds_doubts = false},
      .institutions = [&]() -> const Institutions& { return *puzzle.institutions; }};
  Random random(1, "name cases");
  const auto labelled =
      static_cast<double>(puzzle.truth.size() - std::ranges::count(puzzle.truth, kNoNode));
  if (collects) {
    puzzle.cases = {.width = NameModel::feature_names().size()};
    options.clustering.observe = [&](const Comparison& pair, auto a, auto b) {
      const std::optional<bool> label = label_of(puzzle, a, b);
      if (!label) return;
      // Each form counts by its weight, and a wrong call by the mentions that it would misplace.
      const double weight = puzzle.weight * std::exp(pair.smaller / 2) * 1e5 / labelled;
      // Cases that the model gets right anyway teach little, so few are kept, at a higher weight.
      const double error = std::abs((*label ? 1 : 0) - inverse_logit(model.log_odds(pair)));
      const double kept = std::min(1.0, weight * (0.01 + 0.6 * error));
      if (random.chance(kept))
        puzzle.cases.add(NameModel::features(pair), *label, static_cast<float>(weight / kept), 0);
    };
  }
  return score(puzzle, Identities(puzzle.store, puzzle.papers, options, {.threads = 1}));
}

/// 0 where either sign makes sense.
int expected_sign(std::string_view feature) {
  if (contains(feature, "root of")) return 1;
  const bool against = contains(feature, "none shared") || contains(feature, "gap") ||
                       contains(feature, "circle") || contains(feature, "surname") ||
                       contains(feature, "first name") || contains(feature, "fuller");
  return against ? -1 : 0;
}

std::vector<float> fit(const std::deque<Puzzle>& puzzles, std::size_t left_out) {
  LabelledCases cases{.width = NameModel::feature_names().size()};
  for (const Puzzle& puzzle : puzzles) {
    if (puzzle.source != left_out) cases.append(puzzle.cases);
  }
  // A clue may count only one way. Left free, a coefficient learns to tell the sources apart.
  LogisticFit logit;
  // A slight ridge keeps the slopes finite, though the constants are collinear.
  const LogisticPrior prior{100, 1e-3, std::vector(cases.width, std::numbers::sqrt2)};
  std::vector<bool> dropped(cases.width);
  for (bool again = true; std::exchange(again, false);) {
    logit = fit_logistic({&cases, 1}, prior, {.threads = 1});
    for (std::size_t f = 0; f < cases.width; ++f) {
      if (dropped[f]) logit.slopes[f] = 0;
      if (logit.slopes[f] * expected_sign(NameModel::feature_names()[f]) >= 0) continue;
      dropped[f] = again = true;
      for (std::size_t i = 0; i < cases.size(); ++i) cases.features[i * cases.width + f] = 0;
    }
  }
  const double constant = logit.intercept + logit.levels[0];
  std::vector<float> coefficients;
  for (std::size_t f = 0; f < cases.width; ++f) {
    // Each pair has exactly one of the constants.
    const double value =
        logit.slopes[f] + (NameModel::feature_names()[f].ends_with("constant") ? constant : 0);
    coefficients.push_back(static_cast<float>(std::round(1000 * value) / 1000));
  }
  return coefficients;
}

void write_coefficients(const std::vector<float>& coefficients, const char* path) {
  std::ofstream file(path);
  file << "// The log-odds that two groups of mentions are one person. `make name-model` writes "
          "this file.\n\n"
          "#pragma once\n\n#include <string_view>\n\nnamespace tiecast {\n\n"
          "struct NameCoefficient {\n  std::string_view feature;\n  double value;\n};\n\n"
          "inline constexpr NameCoefficient kNameCoefficients[] = {\n";
  for (std::size_t f = 0; f < coefficients.size(); ++f)
    file << fmt::format("    {{\"{}\", {:.3f}}},\n", NameModel::feature_names()[f],
                        coefficients[f]);
  file << "};\n\n}  // namespace tiecast\n";
}

/// The first turn needs no more than a hint: shared clues speak for one person.
std::vector<float> first_guess() {
  std::vector<float> coefficients;
  for (const std::string& name : NameModel::feature_names()) {
    const bool telling = name.starts_with("co-author") || name.starts_with("institution");
    coefficients.push_back(name.ends_with("constant")                   ? -1.0F
                           : telling && name.ends_with("shared weight") ? 3.0F
                                                                        : 0.0F);
  }
  return coefficients;
}

void refit(const std::string& folder, const char* output) {
  const std::vector<Source> all = sources();
  std::deque<Puzzle> puzzles;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const ReadOptions options;
    const Context context;
    ParsedRecords parsed{options, context};
    read_input(fmt::format("{}/{}.csv.gz", folder, all[i].file), parsed);
    parsed.papers.flush();
    for (const Form& form : all[i].forms) {
      Puzzle& puzzle = puzzles.emplace_back();
      puzzle.name = fmt::format("{}, {}", all[i].file, form.name);
      puzzle.source = i;
      puzzle.weight = all[i].weight * form.weight;
      hide_ids(parsed.papers, form, puzzle);
    }
  }
  // The first turn only replaces the guess.
  constexpr int kTurns = 3;
  std::vector<float> coefficients = first_guess();
  for (int turn = 0; turn < kTurns; ++turn) {
    for (Puzzle& puzzle : puzzles) match(puzzle, NameModel(coefficients), true);
    coefficients = fit(puzzles, all.size());
  }
  write_coefficients(coefficients, output);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const NameModel without(fit(puzzles, i));
    for (Puzzle& puzzle : puzzles) {
      if (puzzle.source != i) continue;
      fmt::print("{:46} {} | fitted without it: {}\n", puzzle.name,
                 match(puzzle, NameModel(coefficients), false), match(puzzle, without, false));
    }
  }
}

}  // namespace
}  // namespace tiecast

int main(int count, char** words) try {
  if (count != 3) {
    fmt::print(stderr, "usage: tiecast-fit-names DATA OUTPUT.hpp\n");
    return 2;
  }
  tiecast::refit(words[1], words[2]);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
