-- Follows sales.pig, and troubles one attempt at a task that stores.
DEFINE Trouble Unlucky('$NOTE', '$TROUBLE');
troubled = FILTER ranked BY Trouble(day);
STORE troubled INTO '$OUTPUT-troubled';
