// The log-odds that two groups of mentions are one person. `make name-model` writes this file.

#pragma once

#include <string_view>

namespace tiecast {

struct NameCoefficient {
  std::string_view feature;
  double value;
};

inline constexpr NameCoefficient kNameCoefficients[] = {
    {"full name: constant", 1.273},
    {"full name: log names with the surname", -0.500},
    {"full name: log mentions of the surname", -0.164},
    {"full name: short surname", -0.201},
    {"full name: short and frequent surname", 0.000},
    {"full name: middle name", 2.505},
    {"full name: log mentions", 0.126},
    {"full name: log circles of co-authors", -0.375},
    {"full name: share outside the main circle", -0.094},
    {"full name: log smaller group", 0.177},
    {"full name: log larger group", -0.015},
    {"full name: the other name is fuller", -1.540},
    {"full name: log fuller names that fit", -3.056},
    {"initials: constant", 2.602},
    {"initials: log names with the surname", -0.137},
    {"initials: log mentions of the surname", -0.656},
    {"initials: short surname", -0.349},
    {"initials: short and frequent surname", -0.116},
    {"initials: middle name", 1.393},
    {"initials: log mentions", 0.314},
    {"initials: log circles of co-authors", 0.000},
    {"initials: share outside the main circle", -0.577},
    {"initials: log smaller group", -0.091},
    {"initials: log larger group", 0.121},
    {"initials: the other name is fuller", -0.365},
    {"initials: log fuller names that fit", 0.000},
    {"full name: log share of the first name", -0.314},
    {"years: log gap", 0.000},
    {"co-author: none shared", 0.000},
    {"co-author: none shared, by log smaller group", 0.000},
    {"co-author: root of shared weight", 0.000},
    {"co-author: root of cosine", 2.833},
    {"common co-author: none shared", -0.991},
    {"common co-author: none shared, by log smaller group", 0.000},
    {"common co-author: root of shared weight", 0.000},
    {"common co-author: root of cosine", 1.466},
    {"institution: none shared", -0.764},
    {"institution: none shared, by log smaller group", -0.556},
    {"institution: root of shared weight", 0.000},
    {"institution: root of cosine", 0.000},
    {"team's institution: none shared", -0.322},
    {"team's institution: none shared, by log smaller group", 0.000},
    {"team's institution: root of shared weight", 0.000},
    {"team's institution: root of cosine", 1.583},
    {"address word: none shared", 0.000},
    {"address word: none shared, by log smaller group", 0.000},
    {"address word: root of shared weight", 0.000},
    {"address word: root of cosine", 0.909},
    {"country: none shared", -0.434},
    {"country: none shared, by log smaller group", 0.000},
    {"country: root of shared weight", 0.000},
    {"country: root of cosine", 0.000},
    {"reference: none shared", -0.750},
    {"reference: none shared, by log smaller group", -0.383},
    {"reference: root of shared weight", 0.000},
    {"reference: root of cosine", 0.000},
    {"word: none shared", 0.000},
    {"word: none shared, by log smaller group", 0.000},
    {"word: root of shared weight", 0.000},
    {"word: root of cosine", 1.849},
    {"venue: none shared", 0.000},
    {"venue: none shared, by log smaller group", 0.000},
    {"venue: root of shared weight", 2.050},
    {"venue: root of cosine", 0.000},
};

}  // namespace tiecast
