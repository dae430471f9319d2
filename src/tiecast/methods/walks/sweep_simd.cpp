#include "tiecast/methods/walks/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiecast/methods/walks/sweep_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tiecast::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <bool kWeighted, class T>
void sweep_nodes(const Sweep<T>& sweep) {
  constexpr std::size_t kLanes = kSweepLanes<T>;
  // Four vectors at a time, unless two hold all lanes.
  constexpr bool kFour = HWY_MAX_BYTES != 64;
  const hn::CappedTag<T, kLanes / (kFour ? 4 : 2)> d;
  const std::size_t n = hn::Lanes(d);
  const NodeId* targets = sweep.arcs.targets.data();
  const float* weights = sweep.arcs.weights.data();
  const T* current = sweep.current;
  const auto keep = hn::Set(d, sweep.keep);
  for (const NodeId v : sweep.nodes) {
    const auto [begin, end] = sweep.arcs.of_node[v];
    __builtin_prefetch(sweep.next + v * kLanes);
    __builtin_prefetch(sweep.next + v * kLanes + kLanes / 2);
    const auto gain = hn::Set(d, sweep.gain * sweep.scale[v]);
    for (std::size_t lane = 0; lane < kLanes; lane += (kFour ? 4 : 2) * n) {
      auto sum0 = hn::Zero(d);
      auto sum1 = sum0;
      auto sum2 = sum0;
      auto sum3 = sum0;
      for (std::uint64_t arc = begin; arc < end; ++arc) {
        const T* later = current + targets[arc + kSweepLookahead] * kLanes;
        __builtin_prefetch(later);
        __builtin_prefetch(later + kLanes / 2);
        const T* from = current + targets[arc] * kLanes + lane;
        const auto weight = hn::Set(d, kWeighted ? static_cast<T>(weights[arc]) : T{1});
        sum0 = hn::MulAdd(weight, hn::Load(d, from), sum0);
        sum1 = hn::MulAdd(weight, hn::Load(d, from + n), sum1);
        if constexpr (!kFour) continue;
        sum2 = hn::MulAdd(weight, hn::Load(d, from + 2 * n), sum2);
        sum3 = hn::MulAdd(weight, hn::Load(d, from + 3 * n), sum3);
      }
      T* to = sweep.next + v * kLanes + lane;
      hn::Store(hn::MulAdd(gain, sum0, hn::Mul(keep, hn::Load(d, to))), d, to);
      hn::Store(hn::MulAdd(gain, sum1, hn::Mul(keep, hn::Load(d, to + n))), d, to + n);
      if constexpr (!kFour) continue;
      hn::Store(hn::MulAdd(gain, sum2, hn::Mul(keep, hn::Load(d, to + 2 * n))), d, to + 2 * n);
      hn::Store(hn::MulAdd(gain, sum3, hn::Mul(keep, hn::Load(d, to + 3 * n))), d, to + 3 * n);
    }
  }
}

void sweep_floats(const Sweep<float>& sweep) {
  sweep.arcs.weights.empty() ? sweep_nodes<false>(sweep) : sweep_nodes<true>(sweep);
}

void sweep_doubles(const Sweep<double>& sweep) {
  sweep.arcs.weights.empty() ? sweep_nodes<false>(sweep) : sweep_nodes<true>(sweep);
}

template <class T>
void add_lane_terms(const SeriesTerms<T>& terms) {
  constexpr std::size_t kLanes = kSweepLanes<T>;
  const hn::CappedTag<T, kLanes> d;
  for (const NodeId v : terms.nodes) {
    for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
      const auto older = hn::Load(d, terms.older + v * kLanes + lane);
      const auto newer = hn::Load(d, terms.newer + v * kLanes + lane);
      for (std::size_t k = 0; k < terms.count; ++k) {
        T* sum = terms.sums + (v * terms.count + k) * kLanes + lane;
        const auto first = hn::MulAdd(hn::Set(d, terms.weights[2 * k]), older, hn::Load(d, sum));
        hn::Store(hn::MulAdd(hn::Set(d, terms.weights[2 * k + 1]), newer, first), d, sum);
      }
    }
  }
}

void add_float_terms(const SeriesTerms<float>& terms) {
  add_lane_terms(terms);
}

void add_double_terms(const SeriesTerms<double>& terms) {
  add_lane_terms(terms);
}

std::size_t extend_lane_paths(const PathRound& round) {
  constexpr std::size_t kLanes = kSweepLanes<double>;
  const hn::CappedTag<double, kLanes> d;
  const std::span<const std::uint64_t> offsets = round.graph.adjacency().offsets();
  const std::span<const NodeId> targets = round.graph.adjacency().items();
  double* const distances = round.distances;
  std::uint8_t* const waiting = round.waiting;
  NodeId* next = round.next;
  for (const NodeId v : round.nodes) {
    waiting[v] = 0;
    for (std::uint64_t arc = offsets[v], end = offsets[v + 1]; arc < end; ++arc) {
      const NodeId z = targets[arc];
      const auto length = hn::Set(d, round.lengths[arc]);
      auto nearer = hn::FirstN(d, 0);
      for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
        const auto through = hn::Add(hn::Load(d, distances + v * kLanes + lane), length);
        const auto known = hn::Load(d, distances + z * kLanes + lane);
        nearer = hn::Or(nearer, hn::Lt(through, known));
        hn::Store(hn::Min(through, known), d, distances + z * kLanes + lane);
      }
      // Without a branch: whether z came nearer cannot be predicted.
      const auto joins =
          static_cast<std::uint8_t>(unsigned{!hn::AllFalse(d, nearer)} & ~waiting[z]);
      *next = z;
      next += joins;
      waiting[z] |= joins;
    }
  }
  return next - round.next;
}

void sum_lane_squares(const float* values, std::span<const NodeId> nodes, const float* scale,
                      const float* weights, float* sums) {
  constexpr std::size_t kLanes = kSweepLanes<float>;
  const hn::CappedTag<float, kLanes / 4> d;
  const std::size_t n = hn::Lanes(d);
  for (std::size_t lane = 0; lane < kLanes; lane += 4 * n) {
    auto sum0 = hn::Zero(d);
    auto sum1 = sum0;
    auto sum2 = sum0;
    auto sum3 = sum0;
    for (const NodeId v : nodes) {
      const auto add = [&](auto& sum, std::size_t part) HWY_ATTR {
        const auto value =
            hn::Mul(hn::Set(d, scale[v]), hn::Load(d, values + v * kLanes + lane + part * n));
        sum = hn::MulAdd(hn::Mul(hn::Set(d, weights[v]), value), value, sum);
      };
      add(sum0, 0);
      add(sum1, 1);
      add(sum2, 2);
      add(sum3, 3);
    }
    hn::StoreU(sum0, d, sums + lane);
    hn::StoreU(sum1, d, sums + lane + n);
    hn::StoreU(sum2, d, sums + lane + 2 * n);
    hn::StoreU(sum3, d, sums + lane + 3 * n);
  }
}

}  // namespace tiecast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tiecast {

HWY_EXPORT(sweep_floats);
HWY_EXPORT(sweep_doubles);
HWY_EXPORT(add_float_terms);
HWY_EXPORT(add_double_terms);
HWY_EXPORT(extend_lane_paths);
HWY_EXPORT(sum_lane_squares);

void run_sweep(const Sweep<float>& sweep) {
  HWY_DYNAMIC_DISPATCH(sweep_floats)(sweep);
}

void run_sweep(const Sweep<double>& sweep) {
  HWY_DYNAMIC_DISPATCH(sweep_doubles)(sweep);
}

void add_terms(const SeriesTerms<float>& terms) {
  HWY_DYNAMIC_DISPATCH(add_float_terms)(terms);
}

void add_terms(const SeriesTerms<double>& terms) {
  HWY_DYNAMIC_DISPATCH(add_double_terms)(terms);
}

std::size_t extend_paths(const PathRound& round) {
  return HWY_DYNAMIC_DISPATCH(extend_lane_paths)(round);
}

void sum_squares(const float* values, std::span<const NodeId> nodes, const float* scale,
                 const float* weights, float* sums) {
  HWY_DYNAMIC_DISPATCH(sum_lane_squares)(values, nodes, scale, weights, sums);
}

}  // namespace tiecast
#endif
