// Terms of the links alone. A geometrically weighted term gives a count k the weight
// 1 + r + ... + r^(k-1), with r = 1 - exp(-decay), so raising k by one adds r^k.
#include <fmt/core.h>

#include <cmath>

#include "tiecast/ergm/terms/term.hpp"

namespace tiecast::ergm {
namespace {

double fixed_decay(const TermArguments& arguments) {
  if (!arguments.flag("fixed", true)) arguments.reject("fixed", "TRUE: decays are not estimated");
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
  explicit Triangle(const TermArguments& /*arguments*/) {
    statistics_ = {{"triangle", "Each shared partner"}};
  }
  void change(const Dyad& dyad, double* out) const override { *out = dyad.common; }
  [[nodiscard]] Reach reach() const override { return Reach::common; }
};

class KStar final : public Term {
 public:
  explicit KStar(const TermArguments& arguments) : sizes_(arguments.integers("k", 1, 20)) {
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

class Degree : public Term {
 public:
  explicit Degree(const TermArguments& arguments)
      : Degree(arguments.integers("d", 0, 1e5), arguments.authors().size()) {}
  void change(const Dyad& dyad, double* out) const override {
    for (const std::uint32_t d : degrees_) {
      const auto step = [d](std::uint32_t now) { return int{now + 1 == d} - int{now == d}; };
      *out++ = step(dyad.degree_u) + step(dyad.degree_v);
    }
  }
  [[nodiscard]] Reach reach() const override { return Reach::degrees; }

 protected:
  Degree(std::vector<std::uint32_t> degrees, std::size_t authors) : degrees_(std::move(degrees)) {
    for (const std::uint32_t d : degrees_) {
      statistics_.push_back({fmt::format("degree{}", d),
                             fmt::format("Each author it brings to degree {}", d),
                             d == 0 ? static_cast<double>(authors) : 0});
      if (d == 0) statistics_.back().unit = "Each end that has another link";
    }
  }

 private:
  std::vector<std::uint32_t> degrees_;
};

class Isolates final : public Degree {
 public:
  explicit Isolates(const TermArguments& arguments) : Degree({0}, arguments.authors().size()) {
    statistics_[0].name = "isolates";
  }
};

class GwDegree final : public Term {
 public:
  explicit GwDegree(const TermArguments& arguments) : steps_(geometric_steps(arguments)) {
    statistics_ = {
        {decay_name("gwdeg", arguments), "Being an author's first link (later ones count less)"}};
  }
  void change(const Dyad& dyad, double* out) const override {
    *out = steps_[dyad.degree_u] + steps_[dyad.degree_v];
  }
  [[nodiscard]] Reach reach() const override { return Reach::degrees; }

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
  // With a fixed decay, statnet ignores `cutoff` too.
  return {{{"edges"}, {}, make_structural<Edges>},
          {{"triangle", "triangles"}, {}, make_structural<Triangle>},
          {{"kstar"}, {"k"}, make_structural<KStar>},
          {{"degree"}, {"d"}, make_structural<Degree>},
          {{"isolates"}, {}, make_structural<Isolates>},
          {{"gwesp", "dgwesp"}, {"decay", "fixed", "cutoff"}, make_structural<GwEsp>},
          {{"gwdsp", "dgwdsp"}, {"decay", "fixed", "cutoff"}, make_structural<GwDsp>},
          {{"gwdegree"}, {"decay", "fixed", "cutoff"}, make_structural<GwDegree>}};
}

}  // namespace tiecast::ergm
