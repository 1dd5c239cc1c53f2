source neighbour.hql;
