// Terms of the links alone. A geometrically weighted term gives a count k the weight
// 1 + r + ... + r^(k-1), with r = 1 - exp(-decay), so raising k by one adds r^k.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/ergm/terms/factor.hpp"

namespace tiecast::ergm {
namespace {

double fixed_decay(const TermArguments& arguments) {
  if (!arguments.flag("fixed", true)) arguments.reject("fixed", "TRUE: decays are not estimated");
  // With a fixed decay and no directions, statnet too only checks these. The first waits for
  // data, since a saved model of the first release may have any cutoff.
  if (arguments.has("cutoff") && !arguments.authors().empty()) {
    static_cast<void>(arguments.number("cutoff", 1, 1e9));
  }
  if (arguments.has("type")) static_cast<void>(arguments.word("type", "a name, such as \"OTP\""));
  return arguments.number("decay", 0, 20);
}

/// r^k for every count that the authors allow.
std::vector<double> geometric_steps(const TermArguments& arguments) {
  const double ratio = -std::expm1(-fixed_decay(arguments));
  std::vector<double> steps(arguments.authors().size() + 1);
  steps[0] = 1;
  // Stops short of subnormal numbers, which are slow.
  for (std::size_t k = 1; k < steps.size() && steps[k - 1] > 1e-100; ++k) {
    steps[k] = steps[k - 1] * ratio;
  }
  return steps;
}

std::string decay_name(std::string_view stem, const TermArguments& arguments) {
  return fmt::format("{}.fixed.{:.15g}", stem, fixed_decay(arguments));
}

class Edges final : public Term {
 public:
  explicit Edges(const TermArguments& /*arguments*/) { statistics_ = {{"edges", ""}}; }
  void change(const Dyad& /*dyad*/, double* out) const override { *out = 1; }
  [[nodiscard]] Reach reach() const override { return Reach::attributes; }
};

class Triangle final : public Term {
 public:
  explicit Triangle(const TermArguments& arguments) {
    arguments.refuse("attr");
    statistics_ = {{"triangle", "Each shared partner"}};
  }
  void change(const Dyad& dyad, double* out) const override { *out = dyad.common; }
  [[nodiscard]] Reach reach() const override { return Reach::common; }
};

class KStar final : public Term {
 public:
  explicit KStar(const TermArguments& arguments) : sizes_(arguments.integers("k", 1, 20)) {
    arguments.refuse("attr");
    for (const std::uint32_t k : sizes_) {
      statistics_.push_back({fmt::format("kstar{}", k), fmt::format("Each {}-star it makes", k)});
    }
  }
  void change(const Dyad& dyad, double* out) const override {
    for (const std::uint32_t k : sizes_) {
      *out++ = choose(dyad.degree_u, k - 1) + choose(dyad.degree_v, k - 1);
    }
  }
  [[nodiscard]] Reach reach() const override { return Reach::degrees; }

 private:
  static double choose(double n, std::uint32_t k) {
    if (n < k) return 0;
    double above = 1;
    double below = 1;
    for (std::uint32_t i = 0; i < k; ++i) {
      above *= n - i;
      below *= i + 1;
    }
    return above / below;
  }

  std::vector<std::uint32_t> sizes_;
};

/// A sum over authors. With an attribute, each of its levels has statistics of its own.
class DegreeTerm : public Term {
 public:
  [[nodiscard]] Reach reach() const final { return Reach::degrees; }
  [[nodiscard]] std::span<const double> traits() const final { return factor_.places; }

 protected:
  DegreeTerm(const TermArguments& arguments, std::string_view attribute) {
    if (arguments.has(attribute)) factor_ = factor_of(arguments, attribute, {});
  }
  /// The author's level, or -1. Without an attribute everyone is in level 0.
  [[nodiscard]] int level_of(NodeId u) const {
    return factor_.levels.empty() ? 0 : static_cast<int>(factor_.places[u]);
  }
  [[nodiscard]] std::string within(const std::string& level) const {
    return fmt::format(", where {} is {},", factor_.name, level);
  }

  Factor factor_;
};

class Degree : public DegreeTerm {
 public:
  explicit Degree(const TermArguments& arguments)
      : Degree(arguments, arguments.integers("d", 0, 1e5)) {}
  void change(const Dyad& dyad, double* out) const override {
    if (factor_.levels.empty()) {
      for (const std::uint32_t d : degrees_)
        *out++ = step(dyad.degree_u, d) + step(dyad.degree_v, d);
      return;
    }
    std::fill_n(out, statistics_.size(), 0);
    for (const auto& [u, now] : {std::pair(dyad.u, dyad.degree_u), {dyad.v, dyad.degree_v}}) {
      for (std::size_t i = 0; i < degrees_.size() && level_of(u) >= 0; ++i) {
        out[level_of(u) * degrees_.size() + i] += step(now, degrees_[i]);
      }
    }
  }

 protected:
  Degree(const TermArguments& arguments, std::vector<std::uint32_t> degrees)
      : DegreeTerm(arguments, "by"), degrees_(std::move(degrees)) {
    if (arguments.flag("homophily", false)) arguments.refuse("homophily");
    if (factor_.levels.empty()) add_statistics("degree", "", "", arguments.authors().size());
    for (std::size_t i = 0; i < factor_.levels.size(); ++i) {
      const std::string& level = factor_.levels[i];
      add_statistics("deg", fmt::format(".{}.{}", factor_.name, level), within(level),
                     std::ranges::count(factor_.places, i));
    }
  }

 private:
  static int step(std::uint32_t now, std::uint32_t d) { return int{now + 1 == d} - int{now == d}; }

  void add_statistics(std::string_view stem, std::string_view ending, const std::string& where,
                      std::size_t authors) {
    for (const std::uint32_t d : degrees_) {
      const std::string unit = d == 0 ? "Each end that has another link"
                                      : fmt::format("Each author it brings to degree {}", d);
      statistics_.push_back({fmt::format("{}{}{}", stem, d, ending), unit + where,
                             d == 0 ? static_cast<double>(authors) : 0});
    }
  }

  std::vector<std::uint32_t> degrees_;
};

class Isolates final : public Degree {
 public:
  explicit Isolates(const TermArguments& arguments) : Degree(arguments, {0}) {
    statistics_[0].name = "isolates";
  }
};

class GwDegree final : public DegreeTerm {
 public:
  explicit GwDegree(const TermArguments& arguments)
      : DegreeTerm(arguments, "attr"), steps_(geometric_steps(arguments)) {
    const std::string unit = "Being an author's first link (later ones count less)";
    if (factor_.levels.empty()) statistics_ = {{decay_name("gwdeg", arguments), unit}};
    for (const std::string& level : factor_.levels) {
      statistics_.push_back(
          {fmt::format("gwdeg{:.15g}.{}.{}", fixed_decay(arguments), factor_.name, level),
           unit + within(level)});
    }
  }
  void change(const Dyad& dyad, double* out) const override {
    if (factor_.levels.empty()) {
      *out = steps_[dyad.degree_u] + steps_[dyad.degree_v];
      return;
    }
    std::fill_n(out, statistics_.size(), 0);
    if (level_of(dyad.u) >= 0) out[level_of(dyad.u)] += steps_[dyad.degree_u];
    if (level_of(dyad.v) >= 0) out[level_of(dyad.v)] += steps_[dyad.degree_v];
  }

 private:
  std::vector<double> steps_;
};

class GwEsp final : public Term {
 public:
  explicit GwEsp(const TermArguments& arguments)
      : steps_(geometric_steps(arguments)), weights_(steps_.size()) {
    for (std::size_t k = 1; k < steps_.size(); ++k) weights_[k] = weights_[k - 1] + steps_[k - 1];
    statistics_ = {{decay_name("gwesp", arguments),
                    "Each link it gives a first shared partner (later ones count less)"}};
  }
  void change(const Dyad& dyad, double* out) const override {
    double sum = weights_[dyad.common];
    for (const Sides sides : dyad.sides) sum += steps_[sides.at_u] + steps_[sides.at_v];
    *out = sum;
  }
  [[nodiscard]] Reach reach() const override { return Reach::sides; }

 private:
  std::vector<double> steps_;
  std::vector<double> weights_;
};

class GwDsp final : public Term {
 public:
  explicit GwDsp(const TermArguments& arguments) : shortfalls_(geometric_steps(arguments)) {
    for (double& step : shortfalls_) step = 1 - step;
    statistics_ = {{decay_name("gwdsp", arguments),
                    "Each pair it gives a first shared partner (later ones count less)"}};
  }
  void change(const Dyad& dyad, double* out) const override {
    *out = (dyad.degree_u + dyad.degree_v) - (shortfall(dyad.paths_u) + shortfall(dyad.paths_v));
  }
  [[nodiscard]] Reach reach() const override { return Reach::paths; }

 private:
  [[nodiscard]] double shortfall(std::span<const std::uint32_t> counts) const {
    double sum = 0;
    for (const std::uint32_t count : counts) sum += shortfalls_[count];
    return sum;
  }

  std::vector<double> shortfalls_;
};

template <class T>
std::unique_ptr<Term> make_structural(const TermArguments& arguments) {
  return std::make_unique<T>(arguments);
}

}  // namespace

std::vector<TermEntry> structural_terms() {
  return {
      {{"edges"}, {}, make_structural<Edges>},
      {{"triangle", "triangles"}, {"attr"}, make_structural<Triangle>},
      {{"kstar"}, {"k", "attr"}, make_structural<KStar>},
      {{"degree"}, {"d", "by", "homophily", "levels"}, make_structural<Degree>},
      {{"isolates"}, {}, make_structural<Isolates>},
      {{"gwesp", "dgwesp"}, {"decay", "fixed", "cutoff", "type"}, make_structural<GwEsp>},
      {{"gwdsp", "dgwdsp"}, {"decay", "fixed", "cutoff", "type"}, make_structural<GwDsp>},
      {{"gwdegree"}, {"decay", "fixed", "attr", "cutoff", "levels"}, make_structural<GwDegree>}};
}

}  // namespace tiecast::ergm
