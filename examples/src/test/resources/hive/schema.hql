create table orders (buyer string, price decimal(8,2)) partitioned by (dt date) stored as orc;
