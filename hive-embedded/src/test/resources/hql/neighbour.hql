select 'from the neighbour';
