SELECT dense_rank() OVER (ORDER BY revenue DESC), ts, revenue FROM views;
