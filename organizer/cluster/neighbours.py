"""Each document's nearest neighbours, found without comparing all pairs."""

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from organizer.cluster.arrays import TINY, entry_rows, heaviest, scale_rows
from organizer.cluster.matrix import DocumentMatrix

# A document looks for neighbours through its heaviest terms, among each term's heaviest documents.
QUERY_TERMS = 20
DOCUMENTS_PER_TERM = 30
# Small collections raise both limits until they would take this many products.
SEARCH_BUDGET = 10_000_000
# Neighbours grow with the root of a group's size: more would reach into other groups.
NEIGHBOURS_PER_ROOT = 0.7
FEWEST_NEIGHBOURS = 2
MOST_NEIGHBOURS = 15
# The share of a document that stays its own in one step of smoothing.
OWN_SHARE = 0.25


def find_neighbours(documents: DocumentMatrix) -> csr_array:
    """Documents x documents: each row holds the approximate cosines of its nearest others."""
    widening = max(1, (SEARCH_BUDGET / (len(documents) * QUERY_TERMS * DOCUMENTS_PER_TERM)) ** 0.5)
    run = documents.compute.map
    postings = vstack(run(heaviest, documents.term_blocks, int(DOCUMENTS_PER_TERM * widening)), "csr")
    found = vstack(run(_search, documents.document_blocks, postings, int(QUERY_TERMS * widening)), "csr")
    # Embeddings have no index to search, but only a small collection has them.
    if documents.meaning.size:
        joint = found.toarray() + documents.meaning @ documents.meaning.T
        found = heaviest(csr_array(np.maximum(joint, 0)), MOST_NEIGHBOURS + 1)
    found.data[found.indices == entry_rows(found)] = 0
    found.eliminate_zeros()
    return found


def _search(block: csr_array, postings: csr_array, query_terms: int) -> csr_array:
    # One more than is wanted, because a document finds itself.
    return heaviest(heaviest(block, query_terms) @ postings, MOST_NEIGHBOURS + 1)


def link(neighbours: csr_array, groups: int) -> csr_array:
    """The symmetric graph of as many neighbours as suit this number of groups."""
    wanted = round(NEIGHBOURS_PER_ROOT * (neighbours.shape[0] / groups) ** 0.5)
    nearest = heaviest(neighbours, min(max(wanted, FEWEST_NEIGHBOURS), MOST_NEIGHBOURS))
    return nearest + nearest.T


def smoother(graph: csr_array) -> csr_array:
    """The matrix that mixes each document's row with those of its neighbours."""
    others = scale_rows(graph, (1 - OWN_SHARE) / np.maximum(graph.sum(axis=1), TINY))
    return others + OWN_SHARE * eye_array(graph.shape[0], dtype=np.float32, format="csr")
