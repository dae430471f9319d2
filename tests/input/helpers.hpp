#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/input/input.hpp"

namespace tiecast::test {

using ::testing::ElementsAre;
using Texts = std::vector<std::string>;

/// The files are named "input1", "input2" and so on, so that only their content tells the format.
inline Input input_of(const Texts& files, InputOptions options = {}) {
  const TempDir dir;
  for (const std::string& text : files) {
    options.files.push_back(dir.write(fmt::format("input{}", options.files.size() + 1), text));
  }
  return Input::read(options, {});
}

inline Dataset read_all(const Texts& files, const InputOptions& options = {}) {
  return input_of(files, options).dataset({});
}
inline Dataset read_one(const std::string& text, const InputOptions& options = {}) {
  return read_all({text}, options);
}

inline std::string sample(const std::string& name) {
  return read_file(project_path("tests/fuzz/corpus/" + name));
}

inline Texts texts_of(const Strings& strings) {
  Texts texts;
  for (std::size_t i = 0; i < strings.size(); ++i) texts.emplace_back(strings[i]);
  return texts;
}

/// "Ana - Bo 2"
inline Texts links_of(const Dataset& data) {
  Texts texts;
  for (const Link& link : data.graph.links()) {
    texts.push_back(fmt::format("{} - {} {}", data.names[link.u], data.names[link.v], link.weight));
  }
  return texts;
}

inline double weight_sum(const Dataset& data) {
  double sum = 0;
  for (const Link& link : data.graph.links()) sum += link.weight;
  return sum;
}

/// Everything in a dataset, in its order.
inline Texts contents_of(const Dataset& data) {
  Texts all = texts_of(data.names);
  for (const std::string& link : links_of(data)) all.push_back(link);
  if (!data.corpus) return all;
  const Corpus& corpus = *data.corpus;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    all.push_back(std::to_string(corpus.years[paper]));
    for (const NodeId u : corpus.teams[paper]) all.back() += fmt::format(" {}", u);
  }
  for (const Strings* column : {&corpus.titles, &corpus.venues, &corpus.keywords, &corpus.dois,
                                &corpus.institutions, &corpus.countries}) {
    for (const std::string& text : texts_of(*column)) all.push_back(text);
  }
  return all;
}

/// A paper list without titles, from bylines.
inline std::string table_of(const Texts& bylines) {
  std::string text = "year,authors\n";
  for (const std::string& byline : bylines) text += "2020,\"" + byline + ";\"\n";
  return text;
}

}  // namespace tiecast::test
