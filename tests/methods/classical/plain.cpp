#include "tests/methods/classical/plain.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/methods/table.hpp"

namespace tiecast::test {
namespace {

DenseScores zeros(std::size_t n) {
  DenseScores matrix(n, std::vector<double>(n));
  return matrix;
}

DenseScores plain_view(const Dataset& data, ViewOptions options) {
  const NodeId n = data.author_count();
  const bool bipartite = options.view == View::bipartite;
  DenseScores w = zeros(n + (bipartite ? data.corpus->paper_count() : 0));
  if (!data.corpus) {
    for (const Link link : data.graph.links()) w[link.u][link.v] = w[link.v][link.u] = link.weight;
  }
  for (PaperId p = 0; data.corpus && p < data.corpus->paper_count(); ++p) {
    const auto team = data.corpus->teams[p];
    const int age = std::ranges::max(data.corpus->years) - data.corpus->years[p];
    const double weight = std::pow(options.decay, age);
    for (const NodeId u : team) {
      if (bipartite) w[u][n + p] = w[n + p][u] = weight;
      for (const NodeId v : team) {
        if (bipartite || u == v) continue;
        w[u][v] += options.view == View::fractional ? weight / (team.size() - 1) : weight;
      }
    }
  }
  for (auto& row : w) {
    for (double& value : row) value = options.view == View::unweighted && value > 0 ? 1 : value;
  }
  return w;
}

double total(const std::vector<double>& row) {
  return std::accumulate(row.begin(), row.end(), 0.0);
}

DenseScores product(const DenseScores& a, const DenseScores& b) {
  DenseScores c = zeros(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t k = 0; k < a.size(); ++k) {
      for (std::size_t j = 0; a[i][k] != 0 && j < a.size(); ++j) c[i][j] += a[i][k] * b[k][j];
    }
  }
  return c;
}

// The inverse of I - m, by Gauss-Jordan elimination.
DenseScores geometric_sum(DenseScores m) {
  DenseScores inverse = zeros(m.size());
  for (std::size_t i = 0; i < m.size(); ++i) {
    for (double& value : m[i]) value = -value;
    m[i][i] += inverse[i][i] = 1;
  }
  for (std::size_t k = 0; k < m.size(); ++k) {
    const double pivot = m[k][k];
    for (std::size_t j = 0; j < m.size(); ++j) m[k][j] /= pivot, inverse[k][j] /= pivot;
    for (std::size_t i = 0; i < m.size(); ++i) {
      const double factor = i == k ? 0 : m[i][k];
      for (std::size_t j = 0; factor != 0 && j < m.size(); ++j) {
        m[i][j] -= factor * m[k][j];
        inverse[i][j] -= factor * inverse[k][j];
      }
    }
  }
  return inverse;
}

DenseScores plain_katz(DenseScores w, const MethodOptions& options) {
  for (auto& row : w) {
    for (double& value : row) value *= std::stod(options.text("beta"));
  }
  if (options.text("steps") == "inf") return geometric_sum(w);
  DenseScores sum = w;
  DenseScores power = w;
  for (int step = 2; step <= std::stoi(options.text("steps")); ++step) {
    power = product(w, power);
    for (std::size_t u = 0; u < w.size(); ++u) {
      for (std::size_t v = 0; v < w.size(); ++v) sum[u][v] += power[u][v];
    }
  }
  return sum;
}

DenseScores plain_pagerank(DenseScores w, double alpha) {
  for (auto& row : w) {
    const double strength = total(row);
    for (double& value : row) value = value > 0 ? alpha * value / strength : 0;
  }
  const DenseScores visits = geometric_sum(w);
  for (std::size_t u = 0; u < w.size(); ++u) {
    for (std::size_t v = 0; v < w.size(); ++v) {
      w[u][v] = (1 - alpha) * (visits[u][v] + visits[v][u]);
    }
  }
  return w;
}

DenseScores plain_distance(DenseScores w, double alpha) {
  for (auto& row : w) {
    for (double& value : row) value = value > 0 ? std::pow(value, -alpha) : INFINITY;
  }
  for (std::size_t k = 0; k < w.size(); ++k) {
    for (auto& row : w) {
      for (std::size_t v = 0; v < w.size(); ++v) row[v] = std::min(row[v], row[k] + w[k][v]);
    }
  }
  for (auto& row : w) {
    for (double& value : row) value = 1 / value;
  }
  return w;
}

double plain_team_size(const Corpus& corpus, NodeId u, NodeId v) {
  std::vector<double> sizes;
  for (PaperId p = 0; p < corpus.paper_count(); ++p) {
    const auto team = corpus.teams[p];
    if (std::ranges::count(team, u) + std::ranges::count(team, v) == 2)
      sizes.push_back(team.size());
  }
  std::ranges::sort(sizes);
  return sizes.empty() ? 0 : 2 / (sizes[(sizes.size() - 1) / 2] + sizes[sizes.size() / 2]);
}

double plain_correlation(const std::vector<double>& a, const std::vector<double>& b) {
  const auto covariance = [](const std::vector<double>& x, const std::vector<double>& y) {
    const double x_mean = total(x) / x.size();
    const double y_mean = total(y) / y.size();
    double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - x_mean) * (y[i] - y_mean);
    return sum;
  };
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

DenseScores transposed(const DenseScores& m) {
  DenseScores turned = m;
  for (std::size_t i = 0; i < m.size(); ++i) {
    for (std::size_t j = 0; j < m.size(); ++j) turned[i][j] = m[j][i];
  }
  return turned;
}

DenseScores plain_simrank(DenseScores w, double c, int iterations) {
  for (auto& row : w) {
    const double strength = total(row);
    for (double& value : row) value = value > 0 ? std::sqrt(c) * value / strength : 0;
  }
  DenseScores alike = zeros(w.size());
  for (int i = 0; i <= iterations; ++i) {
    alike = product(w, transposed(product(w, alike)));
    for (std::size_t u = 0; u < w.size(); ++u) alike[u][u] = 1;
  }
  return alike;
}

DenseScores plain_centrality(const DenseScores& w, double alpha) {
  DenseScores scores = plain_distance(w, 0);
  const DenseScores common = product(w, w);
  for (std::size_t u = 0; u < w.size(); ++u) {
    for (std::size_t v = 0; v < w.size(); ++v)
      scores[u][v] = alpha * common[u][v] + (1 - alpha) * w.size() * scores[u][v];
  }
  return scores;
}

// From the last of the data's attributes or, for "community", from all of them.
double plain_communities(const Dataset& data, const DenseScores& w, NodeId u, NodeId v,
                         const std::string& name) {
  const auto& levels = data.attributes.columns;
  double shared = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (levels[i].values[u] == levels[i].values[v]) shared += levels.size() - i;
  }
  if (name == "community") return shared;
  const Strings& labels = levels.back().values;
  double within = 0;
  double outside = 0;
  double allocated = 0;
  for (const NodeId z : common_neighbors(data.graph, u, v)) {
    const bool inside = labels[z] == labels[u] && labels[z] == labels[v];
    (inside ? within : outside) += w[u][z] * w[v][z];
    if (inside) allocated += w[u][z] * w[v][z] / total(w[z]);
  }
  if (name == "within-inter-cluster") return within / (outside + 0.001);
  return name == "ra-soundarajan-hopcroft" ? allocated : 2 * within + outside;
}

double plain_neighbors(const DenseScores& w, NodeId u, NodeId v, const std::string& name,
                       bool mean) {
  double sum = 0;
  double uu = 0;
  double vv = 0;
  for (std::size_t z = 0; z < w.size(); ++z) {
    uu += w[u][z] * w[u][z];
    vv += w[v][z] * w[v][z];
    if (w[u][z] == 0 || w[v][z] == 0) continue;
    double term = mean ? (w[u][z] + w[v][z]) / 2 : w[u][z] * w[v][z];
    if (name == "adamic-adar") term /= std::log(w.size() - std::ranges::count(w[z], 0.0));
    if (name == "resource-allocation") term /= total(w[z]);
    sum += term;
  }
  if (sum == 0) return 0;
  if (name == "cosine") return sum / std::sqrt(uu * vv);
  if (name == "n-measure") return std::sqrt(2) * sum / std::hypot(uu, vv);
  if (name == "pearson") return std::max(0.0, plain_correlation(w[u], w[v]));
  if (name == "jaccard") return sum / (uu + vv - sum);
  if (name == "association-strength") return sum / (uu * vv);
  if (name == "min-overlap") return sum / std::min(uu, vv);
  if (name == "max-overlap") return sum / std::max(uu, vv);
  return sum;
}

}  // namespace

DenseScores plain_scores(const Dataset& data, const std::string& method) {
  const MethodSpec spec = MethodSpec::parse(method);
  const MethodOptions options = spec.checked_options();
  if (spec.name == "common-neighbor-centrality")
    return plain_centrality(plain_view(data, {}), options.get("alpha"));
  const DenseScores w = plain_view(data, options.view());
  if (spec.name == "simrank")
    return plain_simrank(w, options.get("c"), options.get<int>("iterations"));
  if (spec.name == "katz") return plain_katz(w, options);
  if (spec.name == "rooted-pagerank") return plain_pagerank(w, std::stod(options.text("alpha")));
  if (spec.name == "graph-distance") return plain_distance(w, std::stod(options.text("alpha")));
  DenseScores scores = zeros(data.author_count());
  for (NodeId u = 0; u < scores.size(); ++u) {
    for (NodeId v = 0; v < u; ++v) {
      scores[u][v] = scores[v][u] =
          options.given("communities")    ? plain_communities(data, w, u, v, spec.name)
          : spec.name == "recurrence"     ? w[u][v]
          : spec.name == "degree-product" ? total(w[u]) * total(w[v])
          : spec.name == "team-size"      ? plain_team_size(*data.corpus, u, v)
                                     : plain_neighbors(w, u, v, spec.name, options.given("form"));
    }
  }
  return scores;
}

DenseScores row_scores(const Dataset& data, const std::string& method, bool own) {
  const Context context;
  const auto model = make_method(method)->fit(data, {}, context);
  std::vector<NodeId> everyone(data.author_count());
  std::iota(everyone.begin(), everyone.end(), 0);
  DenseScores scores = zeros(data.author_count());
  for_each_row(*model, everyone, {}, context, [&](const Row& row, unsigned) {
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      scores[row.source].at(row.targets[i]) += own ? row.own[i] : row.scores[i];
    }
  });
  return scores;
}

}  // namespace tiecast::test
