#pragma once

#include <string>
#include <vector>

#include "tiecast/evaluate/metrics.hpp"

namespace tiecast {

/// One point in the study's figures.
struct StudySetting {
  std::string predictor;
  std::string view;
  /// Alpha or beta, as on the study's axis. At equal reach, `method` has its root or its square.
  double parameter = kUndefined;
  std::string method;
};

/// The mean difference over pairs of settings, given by their positions.
struct StudyContrast {
  struct Match {
    std::size_t expected_better;
    std::size_t baseline;
  };
  std::string hypothesis;
  std::string predictor;
  bool counted = true;
  std::vector<Match> matches;
};

struct StudyDesign {
  std::vector<StudySetting> settings;
  std::vector<StudyContrast> contrasts;
};

/// All that can be run on data with or without weights and papers.
StudyDesign study_design(bool weights, bool papers, bool fine);

}  // namespace tiecast
