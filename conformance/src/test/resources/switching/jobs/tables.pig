users = LOAD 'crm.users' USING TrevniStorage();
STORE users INTO 'users';
