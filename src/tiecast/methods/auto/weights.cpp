#include "tiecast/methods/auto/weights.hpp"

#include <cmath>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::forecaster {
namespace start {
extern const char* const model_tsv;
}

namespace {

/// Calls visit(name, number) for each of a model's numbers.
void for_each_number(auto& weights, auto visit) {
  visit("(intercept)", weights.intercept);
  visit("(level)", weights.level);
  for (std::size_t k = 0; k < Weights::kKnots.size(); ++k) {
    visit(fmt::format("(bend above {})", Weights::kKnots[k]), weights.bends[k]);
  }
  visit("(power of the years)", weights.exposure);
  for (std::size_t f = 0; f < weights.slopes.size(); ++f)
    visit(feature_list().names[f], weights.slopes[f]);
}

}  // namespace

float Weights::margin(std::span<const float> features) const {
  float sum = intercept;
  for (std::size_t f = 0; f < features.size(); ++f) sum += slopes[f] * features[f];
  return sum;
}

float Weights::offset_for(int years) const {
  return exposure * std::log(static_cast<float>(years) / kUsualYears);
}

WeightTable parse_weights(std::string_view text) {
  std::map<std::string_view, std::vector<std::string_view>, std::less<>> rows;
  for (const std::string_view line : split_at(text, '\n')) {
    if (!line.empty() && line[0] != '#')
      rows[line.substr(0, line.find('\t'))] = split_at(line, '\t');
  }
  WeightTable table;
  const std::vector<std::string_view> titles = rows["feature"];
  for (std::size_t column = 1; column < titles.size(); ++column) {
    for_each_number(table[std::string(titles[column])], [&](std::string_view name, float& number) {
      const auto row = rows.find(name);
      if (row == rows.end()) return;
      const auto value =
          column < row->second.size() ? parse_number(row->second[column]) : std::nullopt;
      if (!value) throw InputError(fmt::format("the weights of \"{}\" are malformed.", name));
      number = static_cast<float>(*value);
    });
  }
  return table;
}

std::string weights_text(const WeightTable& table, int digits) {
  std::vector<std::string> lines{"feature"};
  for (const auto& [title, weights] : table) {
    lines[0] += '\t' + title;
    for_each_number(weights,
                    [&, row = std::size_t{0}](std::string_view name, float number) mutable {
                      if (++row == lines.size()) lines.emplace_back(name);
                      lines[row] += fmt::format("\t{:.{}g}", number, digits);
                    });
  }
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

std::string title_of(PairKind kind) {
  constexpr std::array kTitles{"near", "distant", "repeat"};
  return kTitles[kind];
}

const StartModel& StartModel::shipped() {
  static const StartModel model{parse_weights(start::model_tsv)};
  return model;
}

std::string StartModel::title(PairKind kind, bool with_places) {
  return title_of(kind) + (with_places ? "" : " without affiliations");
}

}  // namespace tiecast::forecaster
