// The log-odds that two groups of mentions are one person. `make name-model` writes this file.

#pragma once

#include <string_view>

namespace tiecast {

struct NameCoefficient {
  std::string_view feature;
  double value;
};

inline constexpr NameCoefficient kNameCoefficients[] = {
    {"full name: constant", 0.969},
    {"full name: log names with the surname", -0.656},
    {"full name: log mentions of the surname", 0.000},
    {"full name: short surname", -0.310},
    {"full name: short and frequent surname", 0.000},
    {"full name: middle name", 2.144},
    {"full name: log mentions", -0.172},
    {"full name: log circles of co-authors", -0.023},
    {"full name: share outside the main circle", 0.000},
    {"full name: log smaller group", 0.110},
    {"full name: log larger group", 0.001},
    {"full name: the other name is fuller", -1.352},
    {"full name: log fuller names that fit", -3.135},
    {"initials: constant", 3.073},
    {"initials: log names with the surname", -0.175},
    {"initials: log mentions of the surname", -0.666},
    {"initials: short surname", -1.090},
    {"initials: short and frequent surname", 0.000},
    {"initials: middle name", 1.451},
    {"initials: log mentions", 0.249},
    {"initials: log circles of co-authors", 0.000},
    {"initials: share outside the main circle", -0.426},
    {"initials: log smaller group", -0.128},
    {"initials: log larger group", 0.114},
    {"initials: the other name is fuller", -0.284},
    {"initials: log fuller names that fit", 0.000},
    {"full name: log share of the first name", -0.362},
    {"years: log gap", 0.000},
    {"co-author: none shared", 0.000},
    {"co-author: none shared, by log smaller group", 0.000},
    {"co-author: root of shared weight", 0.000},
    {"co-author: root of cosine", 2.892},
    {"common co-author: none shared", -0.969},
    {"common co-author: none shared, by log smaller group", 0.000},
    {"common co-author: root of shared weight", 0.000},
    {"common co-author: root of cosine", 1.398},
    {"institution: none shared", -0.593},
    {"institution: none shared, by log smaller group", -0.539},
    {"institution: root of shared weight", 0.000},
    {"institution: root of cosine", 0.000},
    {"team's institution: none shared", -0.538},
    {"team's institution: none shared, by log smaller group", 0.000},
    {"team's institution: root of shared weight", 0.000},
    {"team's institution: root of cosine", 1.280},
    {"address word: none shared", 0.000},
    {"address word: none shared, by log smaller group", 0.000},
    {"address word: root of shared weight", 0.000},
    {"address word: root of cosine", 0.907},
    {"country: none shared", -0.402},
    {"country: none shared, by log smaller group", 0.000},
    {"country: root of shared weight", 0.000},
    {"country: root of cosine", 0.000},
    {"reference: none shared", -0.663},
    {"reference: none shared, by log smaller group", -0.325},
    {"reference: root of shared weight", 0.000},
    {"reference: root of cosine", 0.000},
    {"word: none shared", 0.000},
    {"word: none shared, by log smaller group", 0.000},
    {"word: root of shared weight", 0.000},
    {"word: root of cosine", 1.863},
    {"venue: none shared", 0.000},
    {"venue: none shared, by log smaller group", 0.000},
    {"venue: root of shared weight", 2.080},
    {"venue: root of cosine", 0.000},
};

}  // namespace tiecast
