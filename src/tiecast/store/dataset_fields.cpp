#include "tiecast/store/dataset_fields.hpp"

#include <algorithm>
#include <string>

#include "tiecast/graph/careers.hpp"
#include "tiecast/store/migration.hpp"

namespace tiecast {
namespace {

void network_fields(auto& data, const auto& file) {
  file.field("names", data.names);
  file.field("graph", data.graph);
  file.field("max_team", data.max_team);
  file.field("large_teams", data.large_teams);
}

std::string stored_name(const FieldSpec& spec) {
  std::string name(spec.name);
  std::ranges::replace(name, ' ', '_');
  return name;
}

void save_column(const FieldColumn& column, const ModelWriter& file) {
  if (column.empty()) return;
  file.field("starts", column.arrays().starts);
  file.field("texts", column.arrays().items);
}

FieldColumn load_column(const ModelReader& file) {
  if (!file.has("starts")) return {};
  return FieldColumn({file.get<SharedArray<std::uint64_t>>("starts"), file.get<Strings>("texts")});
}

void people_fields(auto& people, const auto& file) {
  file.field("lookalikes", people.lookalikes);
  file.field("doubts", people.doubts);
  file.field("spans", people.careers.spans);
  file.field("institutions", people.careers.institutions);
  file.field("dated", people.careers.dated);
}

void save_people(const Dataset& data, const ModelWriter& file) {
  People people = data.people;
  people.careers = careers_of(data);
  people_fields(people, file);
  save_column(people.ids, file.in("ids"));
  save_column(people.spellings, file.in("spellings"));
}

People load_people(const ModelReader& file) {
  People people{load_column(file.in("ids")), load_column(file.in("spellings"))};
  people_fields(people, file);
  return people;
}

// A field without values is left out, so a new field needs no new version.
void save_corpus(const Corpus& corpus, const ModelWriter& file) {
  file.field("teams", corpus.teams);
  file.field("years", corpus.years);
  for (const FieldSpec& spec : kPaperFields)
    save_column(corpus[spec.field], file.in("fields").in(stored_name(spec)));
}

Corpus load_corpus(const ModelReader& file) {
  Corpus corpus{file.get<IdLists>("teams"), file.get<SharedArray<std::int16_t>>("years")};
  if (file.version() == 1) {
    corpus.fields = paper_fields_of_version1(file);
    return corpus;
  }
  for (const FieldSpec& spec : kPaperFields)
    corpus.fields[spec.field] = load_column(file.in("fields").in(stored_name(spec)));
  return corpus;
}

void attribute_fields(auto& columns, const auto& file) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto column = file.in(std::to_string(i));
    column.field("name", columns[i].name);
    column.field("values", columns[i].values);
    column.field("from_network", columns[i].from_network);
  }
}

}  // namespace

void save_dataset(const Dataset& data, const ModelWriter& file) {
  network_fields(data, file);
  file.field("unit", data.unit);
  if (data.corpus) save_corpus(*data.corpus, file.in("papers"));
  if (data.corpus) save_people(data, file.in("people"));
  attribute_fields(data.attributes.columns, file.in("attributes"));
}

Dataset load_dataset(const ModelReader& file) {
  Dataset data;
  network_fields(data, file);
  if (file.has("unit")) file.field("unit", data.unit);
  file.require(data.graph.node_count() == data.author_count(), "graph");
  if (file.has("papers.years")) data.corpus = load_corpus(file.in("papers"));
  if (file.has("people.doubts")) data.people = load_people(file.in("people"));
  auto& columns = data.attributes.columns;
  while (file.in("attributes").has(std::to_string(columns.size()) + ".name")) {
    columns.emplace_back();
  }
  attribute_fields(columns, file.in("attributes"));
  return data;
}

}  // namespace tiecast
