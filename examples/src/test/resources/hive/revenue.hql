-- One day's revenue.
create table revenue as select sum(price) total from orders where dt = '${day}';
