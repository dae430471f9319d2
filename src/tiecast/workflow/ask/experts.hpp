#pragma once

#include "tiecast/expertise/conflicts.hpp"
#include "tiecast/workflow/ask/text_question.hpp"

namespace tiecast {

struct ExpertOptions : TextQuestion {
  std::size_t top = 10;
  /// Names of people whose conflicts of interest are set aside.
  std::vector<std::string> conflicts_with = {};
  /// Institutions whose people are set aside too.
  std::vector<std::string> conflicts_at = {};
  /// How many of the data's last years make a conflict.
  int conflict_years = 4;
};

/// The experts for each of some texts.
class ExpertLists {
 public:
  /// Throws InputError if no text can be matched.
  ExpertLists(const FittedModel& model, ExpertOptions options, const InputOptions& input,
              const Context& context);

  /// Ranks, and hands over the table "experts" as it goes.
  void write(TableSink& sink, bool with_query = true);
  /// After write(): those who were set aside, led by the ones who would have been listed.
  [[nodiscard]] Table conflicts() const;

 private:
  struct Answer;

  void prepare_queries();
  void set_conflicts_aside(const FittedModel& model, const InputOptions& input);
  [[nodiscard]] bool allows(NodeId author) const;
  /// For all queries at once, where nobody may be listed too often.
  [[nodiscard]] std::vector<std::vector<Expert>> shared_out(std::vector<ExpertSearch>& searches,
                                                            const Context& context) const;
  [[nodiscard]] Answer answer(ExpertSearch& search, std::size_t query,
                              const std::vector<Expert>* given, bool with_query) const;
  [[nodiscard]] Query query_of(std::size_t text) const;

  ExpertOptions options_;
  Context context_;
  Library library_;
  Selection selection_;
  PersonColumns person_;
  /// By text, with an encoder.
  TextVectors vectors_;
  std::vector<NodeId> named_;
  std::vector<Conflict> conflicts_;
  /// By author: 0 without a conflict, or else the best place that they would have had.
  std::vector<std::uint32_t> places_;
};

}  // namespace tiecast
