var e="urn:herna:1";var n="pass";export{e as a,n as b};
