#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace tiecast::test {

/// Three invented groups: on glaciers in Oslo and Bergen, on bees in Lund, and on medieval coins.
class SmallField : public ::testing::Test {
 protected:
  /// What the command prints with --json. A test fails if the command does.
  nlohmann::json ask(std::vector<std::string> words) const {
    words.emplace_back("--json");
    const Outcome outcome = call(std::move(words));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
  Outcome call(std::vector<std::string> words) const {
    if (std::ranges::count(words, "--model") == 0) words.insert(words.begin() + 1, papers);
    return run_tiecast(words);
  }
  void expect_refusal(std::vector<std::string> words, int status, const std::string& cause) const {
    const Outcome outcome = call(std::move(words));
    EXPECT_EQ(outcome.status, status) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
  static std::vector<std::string> column(const nlohmann::json& rows, const std::string& name) {
    std::vector<std::string> values;
    for (const auto& row : rows) values.push_back(row.at(name));
    return values;
  }

  TempDir folder;
  std::string papers = folder.write("papers.csv", R"(year,authors,title,institutions,countries
2024,Ana Adler; Bo Berg,Glacier melt in Svalbard,Univ Oslo; Univ Bergen,Norway; Norway
2023,Ana Adler; Bo Berg,Glacier melt and meltwater lakes,Univ Oslo; Univ Bergen,Norway; Norway
2021,Ana Adler; Cai Chen,Radar sounding of glacier beds,Univ Oslo; ETH Zurich,Norway; Switzerland
2020,Ana Adler; Dev Das,Glacier surges,Univ Oslo; Univ Leeds,Norway; United Kingdom
2023,Eva Ek; Bo Berg,Permafrost and glacier melt,Univ Oslo; Univ Bergen,Norway; Norway
2010,Fay Fox; Gil Gray,Glacier melt in Greenland,Univ Kiel; Univ Kiel,Germany; Germany
2024,Hal Holm; Ida Ise,Glacier melt in Patagonia,Univ Chile; Univ Chile,Chile; Chile
2024,Jo Jung; Kim Kos,Honey bees and pesticides,Lund Univ; Lund Univ,Sweden; Sweden
2023,Jo Jung; Lea Lind,Honey bees in winter,Lund Univ; Lund Univ,Sweden; Sweden
2022,Kim Kos; Lea Lind; Eva Ek,Bumble bees on permafrost,Lund Univ; Lund Univ; Univ Oslo,Sweden; Sweden; Norway
2022,Max Moe; Nia Noor,Medieval coins from <i>Gotland</i>,Univ Kiel; Univ York,Germany; United Kingdom
2024,Oda Orr,Pesticides that harm honey bees,Univ York,United Kingdom
)");
};

}  // namespace tiecast::test
