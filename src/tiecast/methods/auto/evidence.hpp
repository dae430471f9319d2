#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tiecast/methods/auto/history.hpp"
#include "tiecast/methods/auto/pair_table.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast::forecaster {

/// One kind of evidence, as it stood at one time. Every feature of a pair has the same value from
/// both sides, to the last bit, which is why a pair has one chance.
class Evidence {
 public:
  virtual ~Evidence() = default;

  /// Adds the authors whom it brings near u. If u brings v, then v brings u.
  virtual void retrieve(NodeId /*u*/, Shortlist& /*shortlist*/) const {}
  /// Fill its columns, which are 0 before, in the order of its names. The quick features serve any
  /// two authors, and get a table without an index. The others serve only those who are near.
  virtual void quick_features(PairTable& /*table*/) const {}
  virtual void pair_features(const History& /*history*/, PairTable& /*table*/) const {}

  /// What speaks for a pair, and against its going on, as a colleague would say it. Often nothing.
  [[nodiscard]] virtual std::string reason(const History& /*history*/, NodeId /*u*/,
                                           NodeId /*v*/) const {
    return {};
  }
  [[nodiscard]] virtual std::string doubt(const History& /*history*/, NodeId /*u*/,
                                          NodeId /*v*/) const {
    return {};
  }

  virtual void save(const ModelWriter& file) const = 0;
};

/// One kind's features of authors, which are 0 until it sets them. A pair gets the sum of both's.
class AuthorFeatures {
 public:
  AuthorFeatures(float* first, std::size_t stride) : first_(first), stride_(stride) {}
  float* operator[](NodeId author) const { return first_ + author * stride_; }

 private:
  float* first_;
  std::size_t stride_;
};

/// Holds what is the same at all times, such as the words of each paper.
using EvidenceBuilder =
    std::function<std::unique_ptr<Evidence>(const History&, AuthorFeatures, const Context&)>;

struct EvidenceKind {
  std::string name;
  /// The fields of papers that it reads.
  FieldSet fields;
  std::vector<std::string> author_features;
  std::vector<std::string> quick_features;
  std::vector<std::string> pair_features;
  /// Null where the data has no such evidence.
  EvidenceBuilder (*prepare)(const Dataset&);
  std::unique_ptr<Evidence> (*load)(const ModelReader&);
};

/// For evidence that lists what it saves in a static `fields(self, file)`.
template <class Kind>
class Saved : public Evidence {
 public:
  void save(const ModelWriter& file) const final {
    Kind::fields(static_cast<const Kind&>(*this), file);
  }
  static std::unique_ptr<Evidence> load(const ModelReader& file) {
    auto loaded = std::make_unique<Kind>();
    Kind::fields(*loaded, file);
    return loaded;
  }

 private:
  Saved() = default;
  friend Kind;
};

EvidenceKind walk_evidence();
EvidenceKind coauthor_evidence();
EvidenceKind topic_evidence();
EvidenceKind venue_evidence();
EvidenceKind reference_evidence();
EvidenceKind place_evidence();
EvidenceKind activity_evidence();
EvidenceKind position_evidence();
EvidenceKind past_work_evidence();

}  // namespace tiecast::forecaster
