SELECT lower(page) || '/' || project, substr(who, 2, 3), replace(page, '_', ' '),
    CASE WHEN seconds > 300 THEN 'long' ELSE 'short' END, CAST(seconds AS string) FROM views;
