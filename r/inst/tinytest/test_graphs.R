ranked <- function(data, ...) {
  list2DF(c(tc_predict(data, "common-neighbors", links = "all", top = 999, quiet = TRUE, ...)))
}
counts <- function(data, ...) {
  details <- tc_details(tc_describe(data, quiet = TRUE, ...))
  c(details$authors, details$links, details$total_weight)
}
links <- data.frame(from = letters[c(1:3, 1, 4)], to = letters[c(2:4, 3, 5)], weight = 1:5)
people <- data.frame(name = letters[1:6], club = factor(c("x", "x", "x", "y", "y", "y")))
graph <- igraph::graph_from_data_frame(links, directed = FALSE, vertices = people)
net <- network::as.network(links, directed = FALSE, vertices = people)
sparse <- igraph::as_adjacency_matrix(graph, attr = "weight")
expected <- ranked(links)

for (form in list(graph, igraph::as.directed(graph), net, sparse, Matrix::forceSymmetric(sparse),
                  Matrix::triu(sparse), as.matrix(sparse))) {
  expect_identical(ranked(form), expected)
  expect_equal(counts(form), c(6, 5, 15))
}
expect_equal(counts(sparse != 0), c(6, 5, 5))
expect_identical(sort(unique(unlist(ranked(igraph::make_ring(3))[1:2]))), c("1", "2", "3"))
expect_equal(counts(igraph::set_vertex_attr(graph, "name", value = "same")), c(6, 5, 15))
dated <- igraph::set_edge_attr(graph, "year", value = 2001:2005)
expect_equal(counts(dated, until = 2002)[2], 2)
expect_error(counts(igraph::set_edge_attr(graph, "weight", 4, -1)), "link 4")
expect_error(counts(replace(as.matrix(sparse), 2, NA)), "holds NA", class = "tiecast_input_error")
unsure <- network::set.edge.attribute(network::network.copy(net), "na", TRUE, e = 1)
expect_error(counts(unsure), "missing", class = "tiecast_input_error")

# Authors by papers
incidence <- matrix(c(1, 1, 1, 0, 0, 0, 1, 1), 4, dimnames = list(letters[1:4], c("p", "q")))
for (form in list(incidence, Matrix::Matrix(incidence, sparse = TRUE),
                  igraph::graph_from_incidence_matrix(incidence),
                  network::network(incidence, bipartite = 4, directed = FALSE))) {
  expect_equal(counts(form, two_mode = TRUE), c(4, 4, 4))
  expect_identical(sort(ranked(form, two_mode = TRUE, author = "d")$target), c("a", "b"))
}
expect_error(counts(incidence), "two_mode = TRUE")

# A formula's left side is the data, and its terms see variables.
fit <- tc_ergm(net ~ edges, quiet = TRUE)
expect_equal(coef(fit), c(edges = qlogis(5 / 15)), tolerance = 1e-6)
attribute <- "club"
fit <- tc_ergm(graph ~ edges + nodematch(attribute), quiet = TRUE)
pairs <- combn(6, 2)
linked <- as.matrix(sparse)[t(pairs)] > 0
same <- people$club[pairs[1, ]] == people$club[pairs[2, ]]
logistic <- glm(linked ~ same, family = binomial)
expect_equal(unname(coef(summary(fit))), unname(coef(summary(logistic))), tolerance = 1e-4)
expect_equal(c(AIC(fit), BIC(fit)), c(AIC(logistic), BIC(logistic)), tolerance = 1e-6)
expect_stdout(print(summary(fit)), "nodematch.club")
expect_identical(coef(tc_ergm(net, ~ edges + nodematch(club), quiet = TRUE)), coef(fit))
from_text <- tc_ergm(links, "edges + nodematch(club)", nodes = people, quiet = TRUE)
expect_identical(coef(from_text), coef(fit))
decay <- 0.5
curved <- tc_ergm(graph ~ edges + gwesp(decay, fixed = TRUE), estimator = "mple", quiet = TRUE)
expect_identical(names(coef(curved)), c("edges", "gwesp.fixed.0.5"))

# Further models are formulas too, and a table of pairs has its name in the list.
compared <- tc_ergm(graph ~ edges, compare = ~ edges + nodematch(attribute), quiet = TRUE)
expect_equal(tc_tables(compared)$comparison$aic[2], AIC(fit))
near <- data.frame(source = letters[pairs[1, same]], target = letters[pairs[2, same]], score = 1)
by_pairs <- tc_ergm(graph ~ edges + edgecov("near"), edgecov = list(near = near), quiet = TRUE)
expect_equal(unname(coef(by_pairs)), unname(coef(fit)))

# Over years, p comes from Student's distribution, and so is above the normal one.
yearly <- tc_ergm(tc_generate(300) ~ edges + gwesp(0.5), temporal = "new", quiet = TRUE)
tested <- coef(summary(yearly))
expect_identical(unname(tested[, "Pr(>|t|)"]), yearly$p)
expect_true(all(yearly$p > 2 * pnorm(-abs(tested[, "t value"]))))
