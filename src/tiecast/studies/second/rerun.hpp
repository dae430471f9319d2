// "An unified approach to link prediction in collaboration networks": ERGM, GCN and Word2Vec+MLP.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tiecast/studies/reproduce.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {

/// ERGM, GCN and Word2Vec, in that order.
inline constexpr std::size_t kPublishedModels = 3;

/// A row of the study's table.
struct PublishedRow {
  const char* network;
  std::array<double, kPublishedModels> auc;
  std::array<double, kPublishedModels> seconds;
};

std::span<const PublishedRow> published_rows();

struct NetworkRerun {
  PublishedRow published;
  /// The study's three models, the latent-space model, Adamic-Adar and auto.
  Evaluation fair;
  /// What explains the published figures: an ERGM of edges alone, and Word2Vec on walks that have
  /// seen the test links.
  Evaluation flawed;
};

/// What is shown for the first network alone.
struct FeaturedNetwork {
  report::Figure confusion;
  report::Figure chord;
  report::Figure map;
  Table statistics;
};

struct StudyMethod {
  std::string title;
  std::string spec;
};

/// In the order of NetworkRerun::fair.
std::vector<StudyMethod> second_study_methods(bool full);

report::Report second_study_report(const std::vector<NetworkRerun>& reruns,
                                   const FeaturedNetwork& featured,
                                   const ReproduceOptions& options);

}  // namespace tiecast
