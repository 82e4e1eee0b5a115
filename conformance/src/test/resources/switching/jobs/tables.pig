users = LOAD 'crm.users' USING HCatLoader();
STORE users INTO 'users';
