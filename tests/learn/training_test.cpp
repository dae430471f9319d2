#include <numeric>

#include "tests/learn/gradient_check.hpp"
#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/learn/alias.hpp"
#include "tiecast/learn/network.hpp"
#include "tiecast/learn/perceptron.hpp"
#include "tiecast/learn/skip_gram.hpp"

namespace tiecast::learn {
namespace {

// Symmetric: each row mixes with itself and its two neighbours on a ring.
SparseMatrix ring_mixing(std::uint32_t rows) {
  SparseMatrix mixing;
  for (std::uint32_t i = 0; i < rows; ++i) {
    mixing.columns.insert(mixing.columns.end(), {(i + rows - 1) % rows, i, (i + 1) % rows});
    mixing.values.insert(mixing.values.end(), {0.4F, 1, 0.4F});
    mixing.offsets.push_back(mixing.columns.size());
  }
  return mixing;
}

void check_network_gradients(const std::vector<std::size_t>& widths, Network::Input kind,
                             const Pass& pass) {
  Network network(widths, kind, 1);
  // A bias of zero would leave the ReLUs after an all-zero row on their kink.
  for (const Parameter& parameter : network.parameters()) {
    Matrix& value = *parameter.value;
    value = test::random_matrix(value.rows(), value.columns(), value.rows() + value.columns());
  }
  Matrix input = test::random_matrix(6, widths.front(), 2);
  const Matrix slopes = test::random_matrix(6, widths.back(), 3);
  const auto loss = [&] {
    const Matrix& output = network.forward(input, pass, {});
    return std::inner_product(output[0], output[6], slopes[0], 0.0);
  };
  loss();
  Matrix gradient = slopes;
  network.backward(input, pass, gradient, {});
  for (const Parameter& parameter : network.parameters()) {
    test::expect_gradient(*parameter.value, *parameter.gradient, loss);
  }
  if (kind == Network::Input::learned) test::expect_gradient(input, gradient, loss);
}

TEST(LearnNetwork, GradientsMatchFiniteDifferences) {
  const SparseMatrix ring = ring_mixing(6);
  for (const SparseMatrix* mixing : {&ring, static_cast<const SparseMatrix*>(nullptr)}) {
    for (const double dropout : {0.0, 0.4}) {
      const Pass pass{mixing, dropout, 5};
      check_network_gradients({4, 18, 7, 2}, Network::Input::given, pass);
      check_network_gradients({5, 5, 3}, Network::Input::learned, pass);
      check_network_gradients({3, 3}, Network::Input::learned, pass);
    }
  }
}

TEST(LearnNetwork, DropoutClearsItsShareAndKeepsTheMean) {
  Network network({64, 64, 2}, Network::Input::learned, 1);
  Matrix ones(600, 64);
  std::fill(ones[0], ones[600], 1.0F);
  network.forward(ones, {.dropout = 0.25}, {});
  const Matrix& hidden = network.layers()[0].output;
  EXPECT_NEAR(std::count(hidden[0], hidden[600], 0.0F) / (600.0 * 64), 0.25, 0.01);
  EXPECT_NEAR(std::accumulate(hidden[0], hidden[600], 0.0) / (600 * 64), 1, 0.02);
}

TEST(LearnPerceptron, LearnsLogOddsThatAreNotLinear) {
  // Between N(0, 0.5²) and N(0, 1), the log-odds are ln 2 - 1.5 x².
  Matrix narrow(3000, 1);
  Matrix wide(9000, 1);
  Random random(1);
  for (std::size_t i = 0; i < narrow.rows(); ++i) narrow[i][0] = random.normal() / 2;
  for (std::size_t i = 0; i < wide.rows(); ++i) wide[i][0] = random.normal();
  const Perceptron perceptron = train_perceptron(narrow, wide, {});
  for (const float x : {-1.0F, 0.0F, 0.5F, 1.0F}) {
    Matrix input(1, 1);
    Matrix logit(1, 1);
    input[0][0] = x;
    apply_to_columns(perceptron, input, 1, logit[0]);
    EXPECT_NEAR(logit[0][0], std::log(2) - 1.5 * x * x, 0.2);
  }
}

TEST(LearnAlias, DrawsInProportionToWeight) {
  const std::vector<double> weights{5, 0, 1, 0.5, 13, 0.5, 0};
  const std::vector<AliasSlot> table = alias_table(weights);
  std::vector<double> shares(weights.size());
  Random random(1);
  for (int i = 0; i < 100'000; ++i) shares[draw(table, random.next())] += 1e-5;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    EXPECT_NEAR(shares[i], weights[i] / 20, 4 * std::sqrt(weights[i] / 20 * 1e-5));
  }
}

constexpr std::uint32_t kTopicSize = 50;
// Enough words for several stripes.
constexpr std::size_t kTopics = 48;

// A sentence draws its words from one topic. One more word never occurs.
Matrix train_on_topics(std::size_t topics, const SkipGramOptions& options, const Context& context) {
  const auto fill = [&](std::uint64_t batch, std::vector<std::uint32_t>& words) {
    Random random(batch);
    words.resize(std::size_t{2} * 80);
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] = (2 * batch + i / 80) % topics * kTopicSize + random.below(kTopicSize);
    }
  };
  return train_skip_gram({topics * kTopicSize + 1, 80, topics * 20, fill}, options, context);
}

TEST(LearnSkipGram, WordsOfATopicEndUpClose) {
  // The second has more negatives and a wider window than one kernel call takes.
  for (const SkipGramOptions& options :
       {SkipGramOptions{16, 4, 2, 3, 0.05}, SkipGramOptions{20, 40, 1, 7, 0.025}}) {
    const Matrix vectors = train_on_topics(kTopics, options, {.threads = 2});
    const auto cosine = [&](std::uint32_t a, std::uint32_t b) {
      std::array<float, 4> products{};
      dot_products(vectors, std::array{a, b}, std::array{a, b}, products.data());
      return products[1] / std::sqrt(products[0] * products[3]);
    };
    for (std::uint32_t word = kTopicSize; word < kTopics * kTopicSize; word += kTopicSize) {
      EXPECT_GT(cosine(word, word + 1), cosine(word, word - 1)) << options.window;
    }
    EXPECT_THAT(vectors.row(kTopics * kTopicSize), ::testing::Each(0.0F));
  }
}

TEST(LearnSkipGram, IsTheSameOnAnyNumberOfThreads) {
  const auto train = [](std::uint64_t seed, unsigned threads) {
    return train_on_topics(kTopics, {8, 2, 1, 2, 0.05}, {seed, threads});
  };
  const Matrix alone = train(1, 1);
  for (const unsigned threads : {2, 3, 7}) EXPECT_TRUE(train(1, threads) == alone) << threads;
  EXPECT_FALSE(train(2, 1) == alone);
}

TEST(LearnSkipGram, ReportsDivergence) {
  EXPECT_ERROR(train_on_topics(5, {8, 5, 1, 5, 50}, {}), FitError, "diverged");
}

}  // namespace
}  // namespace tiecast::learn
